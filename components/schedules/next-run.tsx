"use client";

import { Hand, Hourglass, TriangleAlert } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Countdown } from "@/components/ui/time";
import type { Schedule } from "@/lib/domain/wire/schedule";

export type Holdup =
  NonNullable<Schedule["paused_reason"]> | "mended" | "done" | "paused" | "approval" | "queued" | "held" | "no_worker";

/** Why it won't simply fire at its next time, if it won't. */
export function holdupOf(schedule: Schedule, noWorker: boolean): Holdup | null {
  if (schedule.done) return "done";
  if (schedule.damage) return "damaged";
  if (schedule.paused_reason === "damaged") return "mended";
  if (!schedule.enabled) return schedule.paused_reason ?? "paused";
  if (schedule.awaiting_approval) return "approval";
  if (noWorker) return "no_worker";
  if (schedule.held) return "held";
  return schedule.queued ? "queued" : null;
}

const LOOKS: Partial<Record<Holdup, [typeof Hand, string]>> = {
  failures: [TriangleAlert, "text-danger"],
  damaged: [TriangleAlert, "text-danger"],
  outage: [TriangleAlert, "text-danger"],
  denied: [Hand, "text-danger"],
  approval: [Hand, "text-warn"],
  no_worker: [TriangleAlert, "text-warn"],
  held: [Hourglass, "text-warn"],
  queued: [Hourglass, "text-muted"],
};

/** The countdown, or what stands in its way. */
export function NextRun({ schedule, noWorker }: { schedule: Schedule; noWorker: boolean }): ReactNode {
  const t = useTranslations("schedules");
  const holdup = holdupOf(schedule, noWorker);
  if (!holdup) return schedule.next_run_at && <Countdown at={schedule.next_run_at} />;
  const [Icon, colour] = LOOKS[holdup] ?? [null, "text-faint"];
  return (
    <span className={cn("whitespace-nowrap", colour)} title={t(`holdup.${holdup}.why`)}>
      {Icon && <Icon className="mr-1 inline size-3.5 align-[-0.175em]" />}
      {t(`holdup.${holdup}.label`)}
    </span>
  );
}
