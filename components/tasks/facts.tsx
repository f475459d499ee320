import { useTranslations } from "next-intl";
import Link from "next/link";
import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { Section } from "@/components/ui/page";
import { useFormat } from "@/lib/client/format";
import { useLive } from "@/lib/client/live";
import { INBOX_ID } from "@/lib/domain/ids";
import type { Schedule } from "@/lib/domain/wire/schedule";
import type { Task } from "@/lib/domain/wire/task";
import type { Conversation, Trace } from "@/lib/domain/wire/thread";

const LIST = "grid grid-cols-[5.5rem_minmax(0,1fr)] gap-x-2 gap-y-2";

/** Left out when it has no value. */
function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <>
      <dt className="text-faint">{name}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  );
}

function Moment({ at }: { at: string }): ReactNode {
  const format = useFormat();
  return (
    <time dateTime={at} title={format.exact(at)}>
      {format.dateTime(at)}
    </time>
  );
}

function linkTo(href: string, text: string | undefined): ReactNode {
  if (!text) return null;
  return (
    <Link href={href} className="link line-clamp-2 w-fit">
      {text}
    </Link>
  );
}

export function Facts({ trace: { task, entries, descendants } }: { trace: Trace }): ReactNode {
  const t = useTranslations("tasks");
  const format = useFormat();
  const parent = useLive<Task>(task.parent_id && `/tasks/${task.parent_id}`).data;
  const chat = useLive<Conversation>(
    task.conversation_id === INBOX_ID ? null : `/conversations/${task.conversation_id}`,
  );
  const schedule = useLive<Schedule>(task.schedule_id && `/schedules/${task.schedule_id}?include_gone=true`).data;
  const used = new Set(entries.flatMap((entry) => (entry.type === "assistant" && entry.model ? [entry.model] : [])));
  const chatName =
    task.conversation_id === INBOX_ID ? t("new.inbox") : chat.data && (chat.data.title || t("origin.chat"));
  const { usage } = task;
  return (
    <>
      <Section title={t("facts.title")}>
        <dl className={LIST}>
          <Fact name="ID">
            <span className="flex items-center gap-1 font-mono text-xs">
              {task.id}
              <CopyButton text={task.id} className="-my-1" />
            </span>
          </Fact>
          <Fact name={t("column.type")}>{task.action === "remind" ? t("reminder") : task.subagent_type}</Fact>
          <Fact name={t("new.model")}>{[...used].join(", ") || task.model}</Fact>
          <Fact name={t("column.origin")}>{t(`origin.${task.origin}`)}</Fact>
          <Fact name={t("facts.parent")}>{linkTo(`/tasks/${task.parent_id}`, parent?.label)}</Fact>
          <Fact name={t("facts.schedule")}>
            {schedule?.deleted || schedule?.done
              ? schedule.name
              : linkTo(`/schedules/${task.schedule_id}`, schedule?.name)}
          </Fact>
          <Fact name={t("facts.conversation")}>
            {chat.data?.deleted ? chatName : linkTo(`/c/${task.conversation_id}`, chatName)}
          </Fact>
          <Fact name={t("facts.due")}>{task.scheduled_for && <Moment at={task.scheduled_for} />}</Fact>
          <Fact name={t("column.created")}>{<Moment at={task.created_at} />}</Fact>
          <Fact name={t("facts.finished")}>{task.finished_at && <Moment at={task.finished_at} />}</Fact>
        </dl>
      </Section>
      {task.action === "agent" && (
        <Section title={t(descendants.length > 0 ? "usage.withChildren" : "usage.title")}>
          <dl className={`${LIST} tabular-nums`}>
            <Fact name={t("usage.input")}>{format.number(usage.input_tokens)}</Fact>
            <Fact name={t("usage.cached")}>{usage.cached_tokens > 0 && format.number(usage.cached_tokens)}</Fact>
            <Fact name={t("usage.output")}>{format.number(usage.output_tokens)}</Fact>
            <Fact name={t("usage.budget")}>{task.token_budget && format.number(task.token_budget)}</Fact>
            <Fact name={t("column.cost")}>
              {usage.cost_usd === null ? linkTo("/settings#model", t("usage.unpriced")) : format.cost(usage.cost_usd)}
            </Fact>
          </dl>
        </Section>
      )}
    </>
  );
}
