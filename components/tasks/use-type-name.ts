import { useTranslations } from "next-intl";
import { ACTIONS } from "@/lib/domain/actions";
import type { Task } from "@/lib/domain/wire/task";

/** Names a task by its subagent type, or by its action if it has no agent. */
export function useTypeName(): (task: Task) => string {
  const t = useTranslations("schedules.kind");
  return (task) => (ACTIONS[task.action].callsModel ? task.subagent_type : t(task.action).toLowerCase());
}
