"use client";

import { Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { restoreScheduleAction } from "@/app/actions/schedules";
import { Button } from "@/components/ui/button";
import { type Action, useAction } from "@/lib/client/action";
import { useClock } from "@/lib/client/clock";
import type { Schedule, ScheduleDetail } from "@/lib/domain/wire/schedule";

export function useRestore(): Action<{ id: string }, ScheduleDetail> {
  const t = useTranslations("schedules");
  return useAction(restoreScheduleAction, {
    onSuccess: ({ name, enabled }) => toast.success(t(enabled ? "restored" : "restoredPaused", { name })),
  });
}

/** Nothing once the deletion is final. Beside the deletion itself it reads "Undo". */
export function RestoreButton({ schedule, undo }: { schedule: Schedule; undo?: boolean }): ReactNode {
  const t = useTranslations("schedules");
  const restore = useRestore();
  const { id, restorable_until: until } = schedule;
  const restorable = useClock((now) => until !== null && now <= Date.parse(until));
  if (!restorable) return null;
  // By a double click's second half, the next row's button may have moved under the pointer.
  return (
    <Button size="sm" pending={restore.pending} onClick={({ detail }) => detail < 2 && restore.run({ id })}>
      <Undo2 className={undo ? "" : "max-sm:hidden"} />
      {t(undo ? "undo" : "restore")}
    </Button>
  );
}
