import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { cancelTaskAction } from "@/app/actions/tasks";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useAction } from "@/lib/client/action";
import { isLive, type Task } from "@/lib/domain/wire/task";

/** Says that a task has ended while its background subagents haven't. */
export function Outlived({ task }: { task: Task }): ReactNode {
  const t = useTranslations("tasks.outlived");
  const cancel = useAction(cancelTaskAction);
  if (isLive(task.status) || task.live_descendants === 0) return null;
  const stop = (
    <Button size="sm" pending={cancel.pending} onClick={() => cancel.run({ id: task.id, descendants: true })}>
      {t("stop")}
    </Button>
  );
  return (
    <Callout tone={task.status === "completed" ? "neutral" : "warn"} action={stop}>
      {t("text", { count: task.live_descendants })}
    </Callout>
  );
}
