"use client";

import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { browserZone } from "@/lib/client/clock";
import { useFormat } from "@/lib/client/format";
import { offsetAt } from "@/lib/domain/rule/wall-clock";
import type { Forecast } from "@/lib/domain/wire/schedule";

/** In the schedule's zone, and in the viewer's where its clocks differ. */
export function NextTimes({ times, tz }: { times: Date[]; tz: string }): ReactNode {
  const t = useTranslations("schedules.preview");
  const format = useFormat();
  const here = browserZone();
  const differs = times.some((time) => offsetAt(time.getTime(), tz) !== offsetAt(time.getTime(), here));
  const close = times.some((time, at) => time.getTime() - (times[at - 1]?.getTime() ?? 0) < 60_000);
  const seconds = (time: Date): string => (close ? time.toISOString().slice(16, 19) : "");
  const weekday = new Intl.DateTimeFormat(useLocale(), { weekday: "short" });
  return (
    <div className="text-xs tabular-nums">
      <p className="flex justify-between gap-3 pb-1 text-faint">
        <span className="truncate">{tz}</span>
        {differs && <span className="shrink-0">{t("yourTime")}</span>}
      </p>
      <ol aria-label={t("nextTimes")}>
        {times.map((time) => (
          <li key={time.getTime()} className="flex justify-between gap-3 border-t py-1.5">
            <time dateTime={time.toISOString()}>{format.dateTime(time, tz) + seconds(time)}</time>
            {differs && (
              <span className="text-muted">{`${weekday.format(time)} ${format.time(time)}${seconds(time)}`}</span>
            )}
          </li>
        ))}
      </ol>
    </div>
  );
}

export function useHowOften({ runs_per_month: runs }: Forecast, watch: boolean): string {
  const t = useTranslations("schedules.preview");
  const [count, period] = runs < 1 ? [Math.round(runs * 12), "year"] : [Math.round(runs), "month"];
  return count === 0 ? t("rarely") : t(watch ? "looks" : "runs", { count, period });
}

interface ForecastProps {
  forecast: Forecast;
  once: boolean;
  watch: boolean;
  free: boolean;
}

export function ForecastWords({ forecast, once, watch, free }: ForecastProps): ReactNode {
  const t = useTranslations("schedules.preview");
  const format = useFormat();
  const howOften = useHowOften(forecast, watch);
  const cost = forecast.cost_usd_per_month;
  let price = t(watch ? "costOnChange" : "costUnknown");
  if (cost !== null) price = t("cost", { cost: format.cost(cost) });
  return (
    <>
      {!once && <p>{howOften}</p>}
      {(free || !once) && <p className="text-muted">{free ? t("free") : price}</p>}
    </>
  );
}
