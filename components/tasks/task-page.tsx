"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Page, Section } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { TodoList } from "@/components/ui/todo-list";
import { useLive } from "@/lib/client/live";
import type { Trace } from "@/lib/domain/wire/thread";
import { AdoptionChoice } from "./adoption-choice";
import { CancelButton } from "./cancel-button";
import { Facts } from "./facts";
import { Files } from "./files";
import { FollowUp } from "./follow-up";
import { OpenApprovals } from "./open-approvals";
import { Outcome } from "./outcome";
import { SubagentTree } from "./subagent-tree";
import { Summary } from "./summary";
import { Waterfall } from "./waterfall/waterfall";

export function TaskPage({ id }: { id: string }): ReactNode {
  const t = useTranslations("tasks");
  const live = useLive<Trace>(`/tasks/${encodeURIComponent(id)}/trace`, {
    // Any step of a descendant changes this task's totals.
    task: (task): boolean =>
      task.id === id || task.parent_id === id || !!live.data?.descendants.some((child) => child.id === task.parent_id),
  });
  const task = live.data?.task;
  return (
    <Page
      title={task?.label ?? t("column.task")}
      parent={{ href: "/tasks", label: t("title") }}
      actions={task && <CancelButton task={task} size="md" />}
      className="@container scroll-pb-24"
    >
      <Loaded live={live}>{(trace) => <Detail trace={trace} />}</Loaded>
    </Page>
  );
}

function Detail({ trace }: { trace: Trace }): ReactNode {
  const t = useTranslations("tasks");
  const { task, descendants, todos, files } = trace;
  const family = { conversationId: task.conversation_id, taskIds: [task, ...descendants].map(({ id }) => id) };
  const done = todos.filter((todo) => todo.status === "completed").length;
  return (
    <div className="grid min-h-full grid-cols-1 @4xl:grid-cols-[minmax(0,1fr)_19rem]">
      <div className="flex flex-col px-4 md:px-6">
        <div className="mx-auto grid w-full max-w-5xl grow grid-cols-1 content-start gap-6 pt-5 pb-2">
          <div className="grid grid-cols-1 gap-3">
            <Summary task={task} />
            <OpenApprovals of={family} />
            <Outcome trace={trace} />
          </div>
          {files.length > 0 && <Files task={task} paths={files} />}
          {todos.length > 0 && (
            <Section
              title={t("checklist")}
              actions={
                <span className="text-faint tabular-nums">
                  {done}/{todos.length}
                </span>
              }
            >
              <TodoList todos={todos} className="panel px-3.5 py-3" />
            </Section>
          )}
          {descendants.length > 0 && <SubagentTree rootId={task.id} tasks={descendants} />}
          <Waterfall trace={trace} />
        </div>
        {task.action === "agent" && <FollowUp trace={trace} />}
      </div>
      <aside aria-label={t("facts.title")} className="border-t @4xl:border-t-0 @4xl:border-l">
        <div className="sticky top-0 grid grid-cols-1 gap-6 px-4 py-5 md:px-6 @4xl:px-5">
          <Facts trace={trace} />
          {task.adoption && <AdoptionChoice id={task.id} adoption={task.adoption} byUser={trace.adoption_by_user} />}
        </div>
      </aside>
    </div>
  );
}
