"use client";

import { useTranslations } from "next-intl";
import Link from "next/link";
import type { ReactNode } from "react";
import { useFormat } from "@/lib/client/format";
import { useLive } from "@/lib/client/live";
import { INBOX_ID } from "@/lib/domain/ids";
import type { Schedule } from "@/lib/domain/wire/schedule";
import type { Conversation } from "@/lib/domain/wire/thread";

function ConversationLink({ id }: { id: string }): ReactNode {
  const t = useTranslations();
  const conversation = useLive<Conversation>(id === INBOX_ID ? null : `/conversations/${id}`).data;
  return (
    <Link href={`/c/${id}`} className="link">
      {id === INBOX_ID ? t("shell.inbox") : conversation?.title || t("ui.open")}
    </Link>
  );
}

const code = (text: string | null): ReactNode => text && <code className="font-mono text-xs">{text}</code>;

export function Properties({ schedule }: { schedule: Schedule }): ReactNode {
  const t = useTranslations("schedules");
  const format = useFormat();
  const { action, channels, max_steps, token_budget } = schedule;
  const agent = action === "agent";
  const rows: [string, ReactNode][] = [
    [t("form.action"), t(`kind.${action}`)],
    [t("form.cron"), code(schedule.cron_expr)],
    [t("option.conversation"), <ConversationLink key="link" id={schedule.conversation_id} />],
    [t("option.channels"), channels.includes("none") ? t("option.noChannels") : channels.join(", ")],
    [t("option.type"), agent && schedule.subagent_type],
    [t("option.model"), agent && (schedule.model ?? t("option.default"))],
    [t("option.steps"), agent && max_steps],
    [t("option.budget"), agent && (token_budget === null ? t("option.noBudget") : format.number(token_budget))],
    [t("option.missed"), t(`option.missedIs.${schedule.missed}`)],
    [t("option.overlap"), t(`option.overlapIs.${schedule.overlap}`)],
    [t("option.wake"), schedule.wake && t("option.yes")],
    [t("detail.created"), format.dateTime(schedule.created_at)],
    ["ID", code(schedule.id)],
  ];
  return (
    <dl className="grid grid-cols-[7.5rem_minmax(0,1fr)] items-baseline gap-x-3 gap-y-2">
      {rows
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label} className="contents">
            <dt className="text-faint">{label}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
