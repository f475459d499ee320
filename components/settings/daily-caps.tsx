"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { useFormat } from "@/lib/client/format";
import { useLive } from "@/lib/client/live";
import { useStatus } from "@/lib/client/resources";
import type { TaskCounts } from "@/lib/domain/wire/overview";
import type { SettingsView } from "@/lib/domain/wire/settings";
import { NumberSetting } from "./number-setting";
import { Rows } from "./setting-row";

export function DailyCaps({ settings }: { settings: SettingsView }): ReactNode {
  const t = useTranslations("settings.caps");
  const format = useFormat();
  const today = useLive<TaskCounts>("/tasks/counts", { task: true, conversation: true }).data;
  const tokens = today?.tokens_today;
  const unpriced = today?.cost_usd_today === null;
  const dollars =
    today &&
    (unpriced
      ? t(today.priced_usd_today > 0 ? "partlyPriced" : "unpriced", { amount: format.cost(today.priced_usd_today) })
      : t("today", { amount: format.cost(today.priced_usd_today) }));
  return (
    <Rows>
      <NumberSetting
        settings={settings}
        name="daily_tokens"
        unit="tokens"
        blank={t("none")}
        below={
          <Use used={tokens} cap={settings.daily_tokens}>
            {tokens !== undefined && t("today", { amount: format.number(tokens) })}
          </Use>
        }
      />
      <NumberSetting
        settings={settings}
        name="daily_usd"
        unit="usd"
        blank={t("none")}
        below={
          <Use
            used={unpriced && today.priced_usd_today === 0 ? undefined : today?.priced_usd_today}
            cap={settings.daily_usd}
          >
            {dollars}
          </Use>
        }
      />
    </Rows>
  );
}

function Use({
  used,
  cap,
  children,
}: {
  used: number | undefined;
  cap: number | null;
  children: ReactNode;
}): ReactNode {
  const t = useTranslations("settings.caps");
  const format = useFormat();
  const tasks = useTranslations("tasks.caps");
  const held = (useStatus().data?.held_schedules ?? 0) > 0;
  const share = used === undefined || cap === null ? null : used >= cap ? 1 : used / cap;
  return (
    <div className="grid gap-1.5 text-xs text-muted tabular-nums">
      {share !== null && (
        <div aria-hidden className="h-1 overflow-hidden rounded-full bg-hover">
          <div className={cn("h-full", share < 1 ? "bg-chart" : "bg-danger")} style={{ width: `${share * 100}%` }} />
        </div>
      )}
      <div className="flex min-h-4 justify-between gap-4">
        <span>{children}</span>
        {share === 1 && <span className="text-danger">{t("reached")}</span>}
        {share !== null && share < 1 && (
          <span>
            {held && <span className="text-warn">{tasks("held")} · </span>}
            {format.percent(Math.min(share, 0.99))}
          </span>
        )}
      </div>
    </div>
  );
}
