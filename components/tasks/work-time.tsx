import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { useClock } from "@/lib/client/clock";
import { useFormat } from "@/lib/client/format";
import type { Task } from "@/lib/domain/wire/task";

/** The time that all of a task's runs have worked, as in the export. It ticks only while the task is at work. */
export function WorkTime({ task, className }: { task: Task; className?: string }): ReactNode {
  const t = useTranslations("tasks");
  const format = useFormat();
  const { started_at, working_since, seconds } = task;
  const text = useClock((now) => {
    if (!started_at) return null;
    const ms = Math.round(seconds * 1000);
    return working_since ? format.span(ms + now - Date.parse(working_since)) : format.duration(ms);
  });
  return (
    <span title={t("workTime")} className={cn("whitespace-nowrap tabular-nums", className)}>
      {text}
    </span>
  );
}
