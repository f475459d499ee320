import { usePathname } from "next/navigation";
import { useRef, useState } from "react";
import { createConversationAction, sendMessageAction } from "@/app/actions/conversations";
import { useAction } from "@/lib/client/action";
import { browserZone } from "@/lib/client/clock";
import { switchChat } from "@/lib/client/switch-chat";
import { rereadTimeline } from "@/lib/client/timeline";
import { NEW_CHAT, readUnsent, writeUnsent } from "@/lib/client/unsent";
import { newId } from "@/lib/domain/ids";

export interface Outgoing {
  id: string;
  text: string;
  chat: string;
}

interface Outbox {
  /** The conversation on screen; null until a first message has made one. */
  id: string | null;
  /** Sent from here, and not yet known to be in the timeline. */
  outgoing: Outgoing[];
  /** Resolves to whether the server took it. */
  send(text: string): Promise<boolean>;
}

export function useOutbox(): Outbox {
  const routed = /^\/c\/([^/]+)/.exec(usePathname())?.[1] ?? null;
  const create = useAction(createConversationAction, { announced: true });
  const post = useAction(sendMessageAction, { announced: true });
  const [outgoing, setOutgoing] = useState<Outgoing[]>([]);
  // Bridges the moment between making a conversation and the address changing to it.
  const [created, setCreated] = useState<string | null>(null);
  const creating = useRef<Promise<string | null>>(null);
  if (routed && created) setCreated(null);
  const id = routed ?? created;

  async function begin(): Promise<string | null> {
    const result = await create.run({ tz: browserZone() });
    creating.current = null;
    if (!result.ok) return null;
    const chat = result.data.id;
    setCreated(chat);
    setOutgoing((all) => all.map((message) => (message.chat === NEW_CHAT ? { ...message, chat } : message)));
    writeUnsent(chat, readUnsent(NEW_CHAT));
    writeUnsent(NEW_CHAT, "");
    if (location.pathname === "/") switchChat(chat);
    return chat;
  }

  async function send(text: string): Promise<boolean> {
    const message = { id: newId(), text, chat: id ?? NEW_CHAT };
    const forget = (): void => setOutgoing((all) => all.filter((other) => other.id !== message.id));
    setOutgoing((all) => [...all, message]);
    const chat = id ?? (await (creating.current ??= begin()));
    const sent = chat !== null && (await post.run({ id: chat, text, tz: browserZone(), message_id: message.id })).ok;
    if (sent) void rereadTimeline(chat).then(() => setTimeout(forget));
    else forget();
    return sent;
  }

  return { id, send, outgoing: outgoing.filter((message) => message.chat === (id ?? NEW_CHAT)) };
}
