"use client";

import { useLocale, useTranslations } from "next-intl";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from "react";
import { cn } from "@/components/ui/cn";
import { useFormat } from "@/lib/client/format";
import type { Insights } from "@/lib/domain/wire/insights";
import { amountOf, type Measure, useSpendText } from "./measure";

type Day = Insights["days"][number];

const SERIES = [
  ["tasks", "bg-chart"],
  ["chat", "bg-control/60"],
] as const;

/** The lowest round number at or above `peak` whose half is round too. */
function axisTop(peak: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(peak || 1));
  return ([1, 1.5, 2, 3, 4, 6, 8].find((step) => step * magnitude >= peak) ?? 10) * magnitude;
}

/** To assistive technology it is a slider over the days, whose value is that day's figures. */
export function DayChart({ days, measure }: { days: Day[]; measure: Measure }): ReactNode {
  const t = useTranslations("insights");
  const locale = useLocale();
  const format = useFormat();
  const text = useSpendText();
  const [picked, setPicked] = useState<number | null>(null);

  const last = days.length - 1;
  const at = Math.min(picked ?? last, last);
  const shown = days[at];
  if (!shown) return null;
  const top = axisTop(Math.max(...days.map((day) => amountOf(day.tasks, measure) + amountOf(day.chat, measure))));
  const pick = (next: number): void => setPicked(Math.max(0, Math.min(last, next)));
  const date = format.date(`${shown.day}T12:00Z`, "UTC");
  const tickEvery = Math.ceil(days.length / 7);

  function step(event: KeyboardEvent): void {
    const next = { ArrowLeft: at - 1, ArrowDown: at - 1, ArrowRight: at + 1, ArrowUp: at + 1, Home: 0, End: last }[
      event.key
    ];
    if (next === undefined) return;
    event.preventDefault();
    pick(next);
  }

  function point({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    pick(Math.floor(((clientX - left) / width) * days.length));
  }

  return (
    <div className="px-4 pt-3 pb-9">
      <div aria-hidden className="flex flex-wrap items-center gap-x-4 gap-y-1 text-xs tabular-nums">
        <span className="mr-auto font-medium max-sm:w-full">{date}</span>
        {SERIES.map(([name, colour]) => (
          <span key={name} className="flex items-center gap-1.5 text-muted sm:min-w-24 sm:justify-end">
            <span className={cn("size-2 rounded-xs", colour)} />
            {t(name)} <span className="font-medium text-ink">{text(measure, shown[name])}</span>
          </span>
        ))}
      </div>
      <div className="relative mt-5 ml-12 h-44">
        {[0, 0.5, 1].map((level) => (
          <div key={level} aria-hidden className="absolute inset-x-0 border-t" style={{ bottom: `${level * 100}%` }}>
            <span className="absolute -top-2 right-full mr-2 text-xs whitespace-nowrap text-faint tabular-nums">
              {measure === "cost" ? format.cost(top * level).replace(/\.00$/, "") : format.compact(top * level)}
            </span>
          </div>
        ))}
        <div
          role="slider"
          tabIndex={0}
          aria-label={t("byDay")}
          aria-valuemin={0}
          aria-valuemax={last}
          aria-valuenow={at}
          aria-valuetext={t(`reading.${measure}`, {
            date,
            tasks: text(measure, shown.tasks),
            chat: text(measure, shown.chat),
          })}
          onKeyDown={step}
          onPointerDown={point}
          onPointerMove={point}
          onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPicked(null)}
          className="relative flex h-full touch-pan-y rounded-xs pb-px outline-offset-4"
        >
          {days.map((day, index) => (
            <div
              key={day.day}
              className={cn("relative flex min-w-0 flex-1 justify-center", index === picked && "bg-ink/5")}
            >
              <Bar day={day} measure={measure} top={top} />
              {(last - index) % tickEvery === 0 && (
                <span
                  className={cn(
                    "absolute top-full mt-2 text-xs whitespace-nowrap text-faint",
                    (last - index) % (tickEvery * 2) !== 0 && "max-sm:hidden",
                    index === last && tickEvery > 1 && "right-0",
                  )}
                >
                  {new Date(day.day).toLocaleDateString(locale, { month: "short", day: "numeric", timeZone: "UTC" })}
                </span>
              )}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

function Bar({ day, measure, top }: { day: Day; measure: Measure; top: number }): ReactNode {
  const unknown = measure === "cost" && (day.tasks.cost_usd === null || day.chat.cost_usd === null);
  return (
    <div className="flex w-2/3 max-w-12 flex-col-reverse">
      {SERIES.filter(([name]) => amountOf(day[name], measure) > 0).map(([name, colour], index) => (
        <div
          key={name}
          className={cn("min-h-0.5 shrink-0 last:rounded-t-xs", colour, index > 0 && "border-b border-surface")}
          style={{ height: `${(amountOf(day[name], measure) / top) * 100}%` }}
        />
      ))}
      {unknown && <span className="self-center text-xs text-faint">?</span>}
    </div>
  );
}
