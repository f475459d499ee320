import { ShieldCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { StatusLabel, statusOf } from "@/components/ui/status";
import { useFormat } from "@/lib/client/format";
import { ACTIONS } from "@/lib/domain/actions";
import { isLive, mostSteps, type Task } from "@/lib/domain/wire/task";
import { WorkTime } from "./work-time";

/** The line at the top of a task's page: where it stands, and what it has taken. */
export function Summary({ task }: { task: Task }): ReactNode {
  const t = useTranslations("tasks");
  const checks = useTranslations("checks");
  const format = useFormat();
  const { total_steps: steps, usage } = task;
  const tokens = usage.input_tokens + usage.output_tokens;
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1 text-muted tabular-nums">
      <StatusLabel
        status={statusOf(task)}
        reason={task.reason}
        retryAt={task.retry_at}
        className="mr-auto text-base font-semibold text-ink normal-nums [&_svg]:size-4.5"
      />
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
        {task.checked && (
          <Badge tone="ok">
            <ShieldCheck />
            {checks("checked")}
          </Badge>
        )}
        {task.late && <Badge tone="warn">{t("late")}</Badge>}
        {task.started_at && <WorkTime task={task} />}
        {ACTIONS[task.action].callsModel && (
          <span>{isLive(task.status) ? t("stepsOf", { steps, max: mostSteps(task) }) : t("steps", { steps })}</span>
        )}
        {tokens > 0 && <span>{t("counts.tokens", { count: format.compact(tokens) })}</span>}
        {tokens > 0 && usage.cost_usd !== null && <span>{format.cost(usage.cost_usd)}</span>}
      </div>
    </div>
  );
}
