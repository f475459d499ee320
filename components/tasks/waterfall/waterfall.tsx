import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useMemo } from "react";
import { cn } from "@/components/ui/cn";
import { Section } from "@/components/ui/page";
import { StatusIcon, statusOf } from "@/components/ui/status";
import { useClock } from "@/lib/client/clock";
import { useFormat } from "@/lib/client/format";
import { ACTIONS } from "@/lib/domain/actions";
import type { Trace } from "@/lib/domain/wire/thread";
import { type Axis, axisOf } from "./axis";
import { Bar, FILLS, PHASE_FILLS, Point, Track } from "./bar";
import { Elapsed, GRID, SpanRow } from "./span-row";
import { type Lane, lanesOf } from "./spans";

export function Waterfall({ trace }: { trace: Trace }): ReactNode {
  const t = useTranslations("tasks.waterfall");
  const locale = useLocale();
  const { runs, entries, context, task } = trace;
  const lanes = useMemo(() => {
    const all = lanesOf({ runs, entries, context }, locale);
    // A reminder calls no model.
    return ACTIONS[task.action].callsModel
      ? all
      : all.map((lane) => ({ ...lane, spans: lane.spans.filter(({ type }) => type === "phase") }));
  }, [runs, entries, context, task.action, locale]);

  const legend = (
    <ul className="flex flex-wrap gap-x-3 text-xs text-muted">
      {(["queued", "working", "tool", "waiting"] as const).map((fill) => (
        <li key={fill} className="flex items-center gap-1.5">
          <span className={cn("h-2.5 w-3.5 rounded-xs", FILLS[fill])} />
          {t(`legend.${fill}`)}
        </li>
      ))}
    </ul>
  );
  return (
    <Section title={t("title")} actions={legend}>
      <div className="@container grid grid-cols-1 gap-3">
        {lanes.map((lane, at) => (
          <RunLane
            key={lane.run.id}
            lane={lane}
            name={lanes.length > 1 ? t("run", { number: at + 1 }) : t("onlyRun")}
          />
        ))}
      </div>
    </Section>
  );
}

function RunLane({ lane, name }: { lane: Lane; name: string }): ReactNode {
  const format = useFormat();
  const axis = axisOf(lane, useClock((now) => lane.to ?? now) ?? lane.from);
  const resumes = lane.phases.filter(({ kind }) => kind === "resumed" || kind === "handed_over");
  return (
    <div className="panel overflow-hidden">
      <div className="border-b bg-sunken/60">
        <Ruler axis={axis} />
        <div className={GRID}>
          <h3 className="flex h-8 min-w-0 items-center gap-2 font-medium">
            <StatusIcon status={statusOf(lane.run)} reason={lane.run.reason} className="size-3.5" />
            {name}
            <time dateTime={lane.run.created_at} className="truncate text-xs font-normal text-faint">
              {format.dateTime(lane.from)}
            </time>
          </h3>
          <Elapsed interval={lane} />
          <Track axis={axis}>
            {lane.phases.map((phase, at) => (
              <Bar key={at} axis={axis} interval={phase} fill={PHASE_FILLS[phase.kind]} className="h-2 @xl:h-3.5" />
            ))}
            {resumes.map((phase) => (
              <Point key={phase.from} axis={axis} at={phase.from} className="bg-brass" />
            ))}
          </Track>
        </div>
      </div>
      <ol>
        {lane.spans.map((span) => (
          <SpanRow key={span.key} span={span} axis={axis} />
        ))}
      </ol>
    </div>
  );
}

function Ruler({ axis }: { axis: Axis }): ReactNode {
  const format = useFormat();
  // A label needs room to its right.
  const labelled = axis.ticks.filter((tick) => tick / axis.length < 0.85);
  return (
    <div className={cn(GRID, "h-5 @max-xl:hidden")}>
      <Track axis={axis} className="col-start-3">
        {labelled.map((tick) => (
          <span
            key={tick}
            style={{ left: `${(tick / axis.length) * 100}%` }}
            className="absolute top-1 pl-1.5 text-[0.6875rem] leading-4 whitespace-nowrap text-faint tabular-nums"
          >
            {tick === 0 ? 0 : tick % 1000 === 0 ? format.span(tick) : format.duration(tick)}
          </span>
        ))}
      </Track>
    </div>
  );
}
