import { useEffect, useEffectEvent, useSyncExternalStore } from "react";
import { io, type Socket } from "socket.io-client";
import type { Card } from "@/lib/domain/wire/card";
import type { ClientEvents, ServerEvents } from "@/lib/domain/wire/events";
import type { Schedule } from "@/lib/domain/wire/schedule";
import type { Task } from "@/lib/domain/wire/task";
import type { Conversation } from "@/lib/domain/wire/thread";
import { queryClient, reread } from "./query-client";
import { doubtRows, hearRow } from "./rows";
import { onSessionResumed, sessionKey } from "./session";
import { createSignal } from "./signal";

/** `previous` is the row as the socket last told it, if it has. */
type When<Row> = true | ((row: Row, previous: Row | undefined) => boolean);

/** The events after which a query must be read again. Rows that it already holds stay fresh without any. */
export interface RereadOn {
  task?: When<Task>;
  schedule?: When<Schedule>;
  conversation?: When<Conversation>;
  /** A new card, or a changed one. */
  card?: When<Card>;
  settings?: true;
}

export type Connection = "connecting" | "live" | "lost";

const REFUSED_RETRY_MS = 3000;

const connectionChanged = createSignal();
let connection: Connection = "connecting";
let opened: Socket<ServerEvents, ClientEvents> | undefined;

function setConnection(next: Connection): void {
  connection = next;
  connectionChanged.emit();
}

function rereadAfter<Row>(topic: keyof RereadOn, row?: Row, previous?: Row): void {
  void reread((query) => {
    const when = (query.meta?.on as RereadOn | undefined)?.[topic] as When<Row | undefined> | undefined;
    return when === true || (when?.(row, previous) ?? false);
  });
}

function resync(): void {
  doubtRows();
  void reread();
}

function open(): Socket<ServerEvents, ClientEvents> {
  const client: Socket<ServerEvents, ClientEvents> = io({
    auth: (send) => send({ key: sessionKey() }),
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 300,
    reconnectionDelayMax: 2000,
    timeout: 8000,
  });
  const lose = (): void => {
    setConnection("lost");
    doubtRows();
    // The web's answer, or its silence, tells a missing worker from a missing web.
    void queryClient.refetchQueries({ queryKey: ["/status"] }, { cancelRefetch: false });
    // Socket.IO doesn't try again by itself once a server has turned it away.
    if (!client.active) setTimeout(() => client.active || client.connect(), REFUSED_RETRY_MS);
  };

  client.on("connect", () => {
    setConnection("live");
    // Only a snapshot taken after subscribing leaves no gap.
    resync();
  });
  onSessionResumed(() => client.active || client.connect());
  client.on("disconnect", lose);
  client.on("connect_error", lose);
  client.on("resync", resync);
  client.on("task", (task) => rereadAfter("task", task, hearRow(task)));
  client.on("schedule", (schedule) => rereadAfter("schedule", schedule, hearRow(schedule)));
  client.on("conversation", (conversation) => rereadAfter("conversation", conversation, hearRow(conversation)));
  client.on("notification", (card) => rereadAfter("card", card));
  client.on("card_changed", (card) => rereadAfter("card", card));
  client.on("settings", () => rereadAfter("settings"));
  return client;
}

/** The tab's one socket, opened on first use. Call it from effects only. */
export function socket(): Socket<ServerEvents, ClientEvents> {
  return (opened ??= open());
}

export function useConnection(): Connection {
  useEffect(() => void socket(), []);
  return useSyncExternalStore(
    connectionChanged.subscribe,
    () => connection,
    () => "connecting",
  );
}

export function useSocketEvent<Name extends keyof ServerEvents>(name: Name, handler: ServerEvents[Name]): void {
  const handle = useEffectEvent(handler as (payload: unknown) => void);
  useEffect(() => {
    // Socket.IO's listener types can't follow an event name that is generic.
    const client: Socket = socket();
    const listener = (payload: unknown): void => handle(payload);
    client.on<string>(name, listener);
    return () => void client.off<string>(name, listener);
  }, [name]);
}
