"use client";

import { Download, ListTodo, Plus, SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Empty, Loaded, LoadMore } from "@/components/ui/states";
import { withParams } from "@/lib/client/api";
import { useLive } from "@/lib/client/live";
import { taskMoved, useTasks } from "@/lib/client/resources";
import { setParams } from "@/lib/client/set-params";
import type { TaskMatches } from "@/lib/domain/wire/task";
import { Counts } from "./counts";
import { FilterBar } from "./filter-bar";
import { NewTask } from "./new-task";
import { OpenApprovals } from "./open-approvals";
import { TaskTable } from "./task-table";
import { clearFilter, useFilter } from "./use-filter";

export function TasksPage(): ReactNode {
  const t = useTranslations("tasks");
  const filter = useFilter();
  const list = useTasks(filter);
  const matches = useLive<TaskMatches>(withParams("/tasks/matches", filter), { task: taskMoved }).data;
  const creating = useSearchParams().has("new");

  const newTask = (
    <Button variant="primary" className="max-sm:px-2" onClick={() => setParams({ new: "1" })}>
      <Plus />
      <span className="max-sm:sr-only">{t("new.title")}</span>
    </Button>
  );
  const empty =
    Object.keys(filter).length > 0 ? (
      <Empty icon={SearchX} title={t("noMatch")} action={<Button onClick={clearFilter}>{t("filter.clear")}</Button>} />
    ) : (
      <Empty icon={ListTodo} title={t("empty")} description={t("emptyHint")} />
    );

  return (
    <Page title={t("title")} actions={newTask} className="@container">
      <div className="grid gap-4 px-4 pt-4 pb-1.5 md:px-6">
        <Counts />
        <OpenApprovals />
        <div className="grid gap-2">
          <FilterBar filter={filter} />
          <div className="flex h-7 items-center justify-between text-muted tabular-nums pointer-coarse:h-11">
            <span>{matches && t("matches", { count: matches.count })}</span>
            {matches?.count !== 0 && (
              <Button size="sm" variant="ghost" asChild>
                <a href={withParams("/api/v1/insights/tasks.csv", filter)} download>
                  <Download />
                  {t("export")}
                </a>
              </Button>
            )}
          </div>
        </div>
      </div>
      <Loaded live={list}>
        {(tasks) => (tasks.length > 0 ? <TaskTable tasks={tasks} unfinished={matches?.unfinished_ids} /> : empty)}
      </Loaded>
      <LoadMore list={list} />
      {creating && <NewTask onClose={() => setParams({ new: "" })} />}
    </Page>
  );
}
