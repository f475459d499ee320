import { useTranslations } from "next-intl";
import { type ReactNode, useCallback, useState } from "react";
import { toast } from "sonner";
import { cancelTasksAction } from "@/app/actions/tasks";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Table, Th } from "@/components/ui/table";
import { useAction } from "@/lib/client/action";
import { useShortcuts } from "@/lib/client/keys";
import { isLive, type Task } from "@/lib/domain/wire/task";
import { cancelled } from "./cancel-button";
import { COLUMNS, TaskRow } from "./task-row";
import { useSteady } from "./use-steady";

export function TaskTable({ tasks }: { tasks: Task[] }): ReactNode {
  const t = useTranslations("tasks");
  const { items, pointer } = useSteady(tasks);
  const [ticked, setTicked] = useState<string[]>([]);
  const live = items.filter((task) => isLive(task.status)).map((task) => task.id);
  // A task that has ended, or that a filter hides, is no longer chosen.
  const chosen = live.filter((id) => ticked.includes(id));

  const toggle = useCallback(
    (id: string) => setTicked((ids) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id])),
    [],
  );
  useShortcuts(({ key }) => {
    const id = document.activeElement?.closest<HTMLElement>("tr[data-task]")?.dataset.task;
    if (key === "x" && id) toggle(id);
    if (key === "Escape") setTicked([]);
  });

  const cancel = useAction(cancelTasksAction, {
    optimistic: ({ ids }) => ids.map(cancelled),
    onSuccess(data) {
      setTicked([]);
      toast.success(t("bulk.done", { count: data.cancelled }));
    },
  });

  return (
    <>
      <Table label={t("title")} className="border-t" {...pointer}>
        <thead>
          <tr>
            <Th className={COLUMNS.select}>
              <Checkbox
                aria-label={t("bulk.all")}
                disabled={live.length === 0}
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
            <TaskRow key={task.id} task={task} chosen={chosen.includes(task.id)} onToggle={toggle} />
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
          <Button size="sm" variant="danger" onClick={() => cancel.run({ ids: chosen })}>
            {t("bulk.cancel", { count: chosen.length })}
          </Button>
        </div>
      )}
    </>
  );
}
