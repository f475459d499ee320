import { Clock } from "lucide-react";
import { useTranslations } from "next-intl";
import { type KeyboardEvent, type ReactNode } from "react";
import { messageTaskAction } from "@/app/actions/tasks";
import { SendButton } from "@/components/ui/send-button";
import { useAction } from "@/lib/client/action";
import { isComposing } from "@/lib/client/keys";
import { sendOutgoing, useOutgoing } from "@/lib/client/outgoing";
import { useUnsent, writeUnsent } from "@/lib/client/unsent";
import { isLive } from "@/lib/domain/wire/task";
import type { Trace } from "@/lib/domain/wire/thread";

/** Steers a live task, or resumes a finished one with its history. */
export function FollowUp({ trace: { task, entries } }: { trace: Trace }): ReactNode {
  const t = useTranslations("tasks.followUp");
  const text = useUnsent(task.id);
  const outgoing = useOutgoing(task.id, entries).filter(({ id }) => !entries.some((entry) => entry.id === id));
  const message = useAction(messageTaskAction, { inline: true });
  const questions = entries
    .flatMap((entry) => (entry.type === "assistant" ? entry.calls : []))
    .filter(({ tool, output }) => tool === "ask_user" && output === null);
  const label = t(isLive(task.status) ? (questions.length === 1 ? "answer" : "steer") : "resume");
  const queued = entries.filter((entry) => entry.type === "user").filter((entry) => entry.queued);

  function send(event: { preventDefault(): void }): void {
    event.preventDefault();
    if (!text.trim()) return;
    writeUnsent(task.id, "");
    void sendOutgoing(task.id, text.trim(), (id) => message.run({ id: task.id, text, message_id: id }, id));
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.shiftKey && !isComposing(event.nativeEvent)) send(event);
  }

  return (
    <div className="sticky bottom-0 z-10 mx-auto w-full max-w-5xl bg-linear-to-t from-canvas from-80% pt-5 pb-4">
      <form onSubmit={send} className="panel rounded-2xl border-line-strong has-[textarea:focus]:border-brass">
        {[...queued, ...outgoing].map((entry) => (
          <p key={entry.id} className="flex items-center gap-2 border-b px-3.5 py-2 text-muted">
            <Clock className="size-3.5 shrink-0 text-faint" />
            <span className="grow truncate">{entry.text}</span>
            <span className="shrink-0 text-xs text-faint">{t("queued")}</span>
          </p>
        ))}
        <div className="flex items-end gap-2 p-1.5">
          <textarea
            rows={1}
            aria-label={label}
            placeholder={label}
            value={text}
            onChange={(event) => writeUnsent(task.id, event.target.value)}
            onKeyDown={sendOnEnter}
            className="field-sizing-content max-h-48 min-w-0 grow resize-none px-2 py-1.5 outline-none placeholder:text-faint pointer-coarse:text-[1rem]"
          />
          <SendButton type="submit" label={t("send")} disabled={!text.trim()} />
        </div>
      </form>
    </div>
  );
}
