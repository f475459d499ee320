import { AlarmClock, CalendarClock, Check } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import Link from "next/link";
import type { ReactNode } from "react";
import { updateScheduleAction } from "@/app/actions/schedules";
import { Badge } from "@/components/ui/badge";
import { Switch } from "@/components/ui/switch";
import { Countdown } from "@/components/ui/time";
import { ToolCall } from "@/components/ui/tool-call";
import { useAction } from "@/lib/client/action";
import { useFormat } from "@/lib/client/format";
import { useLive } from "@/lib/client/live";
import { describeRule } from "@/lib/domain/rule/describe";
import type { Schedule, ScheduleDetail } from "@/lib/domain/wire/schedule";
import type { Call } from "@/lib/domain/wire/thread";

function State({ schedule }: { schedule: Schedule }): ReactNode {
  const t = useTranslations("chat.receipt");
  const { id, name, enabled } = schedule;
  const toggle = useAction(updateScheduleAction, { optimistic: () => ({ id, enabled: !enabled }) });
  if (schedule.deleted) return <Badge>{t("deleted")}</Badge>;
  if (schedule.done) {
    return (
      <Badge>
        <Check />
        {t("fired")}
      </Badge>
    );
  }
  return (
    <Switch
      aria-label={t("switch", { name })}
      checked={enabled}
      onCheckedChange={(on) => toggle.run({ id, enabled: on })}
    />
  );
}

function Outlook({ schedule }: { schedule: ScheduleDetail }): ReactNode {
  const t = useTranslations("chat.receipt");
  const format = useFormat();
  const { next_run_at, forecast, tz } = schedule;
  if (!schedule.enabled) return <span>{t("paused")}</span>;
  const cost = forecast.cost_usd_per_month;
  const runs = Math.max(1, Math.round(forecast.runs_per_month));
  return (
    <>
      {next_run_at && (
        <span>
          {!schedule.at && `${t("next", { time: format.dateTime(next_run_at, tz) })} · `}
          <Countdown at={next_run_at} className="font-medium text-ink" />
        </span>
      )}
      {!schedule.at && <span>{t(schedule.watch_url || schedule.watch_command ? "looks" : "runs", { runs })}</span>}
      {schedule.action === "remind" ? (
        <span>{t("free")}</span>
      ) : (
        !!cost && <span>{t("cost", { cost: format.cost(cost) })}</span>
      )}
      {schedule.awaiting_approval && <span className="text-warn">{t("awaitingApproval")}</span>}
      {schedule.warning && <span className="text-warn">{t("noWorker")}</span>}
    </>
  );
}

/** Drawn from the stored schedule, so it says what will really happen, whatever the model claims. */
export function ScheduleReceipt({ id, call }: { id: string; call?: Call }): ReactNode {
  const locale = useLocale();
  const { data: schedule, error } = useLive<ScheduleDetail>(`/schedules/${id}?include_gone=true`, {
    schedule: (changed) => changed.id === id,
    settings: true,
  });
  if (!schedule) return error ? call && <ToolCall call={call} /> : <div className="panel my-2 h-20" />;

  const { every_seconds, cron_expr, at, tz, name } = schedule;
  const rule = { everySeconds: every_seconds, cronExpr: cron_expr, at: at ? new Date(at) : null, tz };
  const gone = schedule.done || schedule.deleted;
  const Icon = schedule.action === "remind" ? AlarmClock : CalendarClock;
  return (
    <article
      aria-label={name}
      className="panel my-2 grid grid-cols-[auto_1fr_auto] items-center gap-x-2.5 gap-y-0.5 px-3.5 py-2.5"
    >
      <Icon className={gone ? "size-4 text-faint" : "size-4 text-brass"} />
      <p className="truncate font-medium">
        {gone ? (
          name
        ) : (
          <Link href={`/schedules/${id}`} prefetch={false} className="-outline-offset-2 hover:underline">
            {name}
          </Link>
        )}
      </p>
      <State schedule={schedule} />
      <p className="col-span-2 col-start-2 text-muted">{describeRule(rule, locale)}</p>
      {!gone && (
        <p className="col-span-2 col-start-2 flex flex-wrap gap-x-4 gap-y-0.5 text-xs text-muted">
          <Outlook schedule={schedule} />
        </p>
      )}
    </article>
  );
}
