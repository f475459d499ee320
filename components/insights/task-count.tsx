import type { ReactNode } from "react";
import { withParams } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { useLive } from "@/lib/client/live";
import { taskMoved } from "@/lib/client/resources";
import type { TaskMatches } from "@/lib/domain/wire/task";

/** Asks the list itself. The ledger counts runs, and keeps those of tasks that have since been deleted. */
export function TaskCount({ filter }: { filter: Record<string, string | number> }): ReactNode {
  const format = useFormat();
  const matches = useLive<TaskMatches>(withParams("/tasks/matches", filter), { task: taskMoved }).data;
  return matches && format.number(matches.count);
}
