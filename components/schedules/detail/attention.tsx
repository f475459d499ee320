"use client";

import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ApprovalPrompt } from "@/components/ui/approval-prompt";
import { Callout } from "@/components/ui/callout";
import { useLiveList } from "@/lib/client/live";
import type { Approval } from "@/lib/domain/wire/approval";
import type { ScheduleDetail } from "@/lib/domain/wire/schedule";
import { translated } from "@/lib/i18n/translated";
import { type Holdup, holdupOf } from "../next-run";

const TONES: Partial<Record<Holdup, "warn" | "danger">> = {
  failures: "danger",
  damaged: "danger",
  denied: "danger",
  approval: "warn",
  no_worker: "warn",
};

/** Why the schedule isn't running, and the questions that its watch or its runs are waiting on. */
export function Attention({ schedule }: { schedule: ScheduleDetail }): ReactNode {
  const t = useTranslations("schedules");
  const locale = useLocale();
  const holdup = holdupOf(schedule, schedule.warning !== null);
  const approvals = useLiveList<Approval>("/approvals", { card: (card) => card.kind === "approval" }).data;
  return (
    <>
      {holdup && (
        <Callout tone={TONES[holdup]}>
          {t(`holdup.${holdup}.why`)}
          {schedule.damage && <p className="mt-1">{translated(schedule, "damage", locale)}</p>}
        </Callout>
      )}
      {approvals
        ?.filter((approval) => approval.schedule_id === schedule.id)
        .map((approval) => (
          <div key={approval.id} className="panel p-3.5">
            <ApprovalPrompt approval={approval} />
          </div>
        ))}
    </>
  );
}
