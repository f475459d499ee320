import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { cancelTaskAction } from "@/app/actions/tasks";
import { Button } from "@/components/ui/button";
import { useAction } from "@/lib/client/action";
import type { Patch } from "@/lib/client/rows";
import { isLive, type Task } from "@/lib/domain/wire/task";

export function cancelled(id: string): Patch {
  return { id, status: "cancelled", reason: null, current_tool: null, finished_at: new Date().toISOString() };
}

interface CancelButtonProps {
  task: Task;
  size?: "sm" | "md";
  className?: string;
}

/** Nothing, once the task has ended. It doesn't ask first, since a cancelled task can be continued. */
export function CancelButton({ task, size = "sm", className }: CancelButtonProps): ReactNode {
  const t = useTranslations("ui");
  const cancel = useAction(cancelTaskAction, { optimistic: ({ id }) => cancelled(id) });
  if (!isLive(task.status)) return null;
  return (
    <Button size={size} className={className} onClick={() => cancel.run({ id: task.id })}>
      {t("cancel")}
    </Button>
  );
}
