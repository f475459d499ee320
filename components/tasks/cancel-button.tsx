import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { isLive, type Task } from "@/lib/domain/wire/task";
import { useCancel } from "./use-cancel";

interface CancelButtonProps {
  task: Task;
  size?: "sm" | "md";
  className?: string;
}

/** Nothing, once the task has ended. It doesn't ask first, since a cancelled task can be continued. */
export function CancelButton({ task, size = "sm", className }: CancelButtonProps): ReactNode {
  const t = useTranslations("ui");
  const cancel = useCancel();
  if (!isLive(task.status)) return null;
  return (
    <Button size={size} className={className} onClick={() => cancel.run([task.id])}>
      {t("cancel")}
    </Button>
  );
}
