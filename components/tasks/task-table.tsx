import { useTranslations } from "next-intl";
import { type ReactNode, useCallback, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Table, Th } from "@/components/ui/table";
import { useShortcuts } from "@/lib/client/keys";
import { isLive, type Task } from "@/lib/domain/wire/task";
import { COLUMNS, TaskRow } from "./task-row";
import { useCancel } from "./use-cancel";
import { useSteady } from "./use-steady";

interface TaskTableProps {
  tasks: Task[];
  /** Of all that the filter matches, loaded or not. */
  unfinished: string[] | undefined;
}

export function TaskTable({ tasks, unfinished }: TaskTableProps): ReactNode {
  const t = useTranslations("tasks");
  const { items, pointer } = useSteady(tasks);
  const [ticked, setTicked] = useState<string[]>([]);
  const shown = new Set(items.map((task) => task.id));
  const live = [
    ...items.filter((task) => isLive(task.status)).map((task) => task.id),
    ...(unfinished ?? []).filter((id) => !shown.has(id)),
  ];
  const isTicked = new Set(ticked);
  // A task that has ended, or that a filter hides, is no longer chosen.
  const chosen = live.filter((id) => isTicked.has(id));

  const toggle = useCallback(
    (id: string) => setTicked((ids) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id])),
    [],
  );
  useShortcuts(({ key }) => {
    const id = document.activeElement?.closest<HTMLElement>("tr[data-task]")?.dataset.task;
    if (key === "x" && id) toggle(id);
    if (key === "Escape") setTicked([]);
  });

  const cancel = useCancel();
  async function cancelChosen(): Promise<void> {
    const count = await cancel.run(chosen);
    if (count === null) return;
    setTicked([]);
    toast.success(t("bulk.done", { count }));
  }

  return (
    <>
      <Table label={t("title")} className="border-t" {...pointer}>
        <thead>
          <tr>
            <Th className={COLUMNS.select}>
              <Checkbox
                aria-label={t("bulk.all")}
                disabled={!unfinished || live.length === 0}
                checked={chosen.length > 0 && (chosen.length === live.length || "indeterminate")}
                onCheckedChange={() => setTicked(chosen.length > 0 ? [] : live)}
              />
            </Th>
            <Th className={COLUMNS.status}>
              <span className="@max-2xl:sr-only">{t("column.status")}</span>
            </Th>
            {(["task", "type", "origin", "steps", "tokens", "cost", "duration", "created"] as const).map((column) => (
              <Th key={column} className={COLUMNS[column]}>
                {t(`column.${column}`)}
              </Th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((task) => (
            <TaskRow
              key={task.id}
              task={task}
              chosen={isLive(task.status) && isTicked.has(task.id)}
              onToggle={toggle}
            />
          ))}
        </tbody>
      </Table>
      {chosen.length > 0 && (
        <div className="floating sticky bottom-4 z-10 mx-auto my-4 flex w-fit items-center gap-2 py-1.5 pr-1.5 pl-3">
          <span role="status" className="mr-1 font-medium tabular-nums">
            {t("bulk.chosen", { count: chosen.length })}
          </span>
          <Button size="sm" variant="ghost" onClick={() => setTicked([])}>
            {t("bulk.none")}
          </Button>
          <Button size="sm" variant="danger" onClick={cancelChosen}>
            {t("bulk.cancel", { count: chosen.length })}
          </Button>
        </div>
      )}
    </>
  );
}
