import { PanelRight, X } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { isWatch, KindIcon } from "@/components/schedules/rule-words";
import { WorkTime } from "@/components/tasks/work-time";
import { IconButton } from "@/components/ui/button";
import { Sheet } from "@/components/ui/sheet";
import { LoadMore } from "@/components/ui/states";
import { StatusIcon, statusOf } from "@/components/ui/status";
import { Countdown } from "@/components/ui/time";
import { TodoList } from "@/components/ui/todo-list";
import { useSchedules, useTasks } from "@/lib/client/resources";
import type { Todo } from "@/lib/domain/transcript";
import type { Schedule } from "@/lib/domain/wire/schedule";
import type { Task } from "@/lib/domain/wire/task";
import { useProgress } from "./task-card";

interface SidePanelProps {
  id: string;
  todos: Todo[];
}

function Item(props: { href: string; icon: ReactNode; title: string; children: ReactNode }): ReactNode {
  return (
    <Link
      href={props.href}
      prefetch={false}
      className="grid grid-cols-[auto_1fr] items-center gap-x-2 rounded-md px-2 py-1.5 hover:bg-hover"
    >
      {props.icon}
      <span className="truncate font-medium">{props.title}</span>
      <span className="col-start-2 flex min-w-0 justify-between gap-2 text-xs text-muted tabular-nums">
        {props.children}
      </span>
    </Link>
  );
}

function TaskItem({ task }: { task: Task }): ReactNode {
  return (
    <Item
      href={`/tasks/${task.id}`}
      title={task.label}
      icon={<StatusIcon status={statusOf(task)} reason={task.reason} />}
    >
      <span className="truncate">{useProgress(task)}</span>
      <WorkTime task={task} />
    </Item>
  );
}

function ScheduleItem({ schedule }: { schedule: Schedule }): ReactNode {
  const t = useTranslations("chat.receipt");
  const icon = <KindIcon action={schedule.action} watch={isWatch(schedule)} />;
  return (
    <Item href={`/schedules/${schedule.id}`} title={schedule.name} icon={icon}>
      {schedule.enabled && schedule.next_run_at ? <Countdown at={schedule.next_run_at} /> : t("paused")}
    </Item>
  );
}

function Group({ title, empty, children }: { title: string; empty?: string | false; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title}>
      <h2 className="px-2 pb-1 text-xs font-medium text-muted">{title}</h2>
      {empty && <p className="px-2 py-1 text-faint">{empty}</p>}
      {children}
    </section>
  );
}

function dueAt({ enabled, next_run_at }: Schedule): number {
  return enabled && next_run_at ? Date.parse(next_run_at) : Number.MAX_SAFE_INTEGER;
}

/** What this conversation has going, and what it has coming. */
export function SidePanel({ id, todos }: SidePanelProps): ReactNode {
  const t = useTranslations("chat");
  const tasks = useTasks({ conversation_id: id, live: true });
  const schedules = useSchedules({ conversation_id: id });
  return (
    <div className="space-y-5 px-2.5 py-4">
      <Group title={t("panel.tasks")} empty={tasks.data?.length === 0 && t("panel.noTasks")}>
        {tasks.data?.map((task) => (
          <TaskItem key={task.id} task={task} />
        ))}
        <LoadMore list={tasks} />
      </Group>
      <Group title={t("panel.schedules")} empty={schedules.data?.length === 0 && t("panel.noSchedules")}>
        {schedules.data
          ?.toSorted((a, b) => dueAt(a) - dueAt(b))
          .map((schedule) => (
            <ScheduleItem key={schedule.id} schedule={schedule} />
          ))}
        <LoadMore list={schedules} />
      </Group>
      {todos.some((todo) => todo.status === "pending" || todo.status === "in_progress") && (
        <Group title={t("checklist")}>
          <TodoList todos={todos} className="px-2 py-1" />
        </Group>
      )}
    </div>
  );
}

/** Opens the same panel where the window is too narrow to keep it in view. */
export function SidePanelButton(props: SidePanelProps): ReactNode {
  const t = useTranslations();
  const [open, setOpen] = useState(false);
  const live = useTasks({ conversation_id: props.id, live: true }).data?.length ?? 0;
  return (
    <>
      <IconButton label={t("chat.panel.title")} className="xl:hidden" onClick={() => setOpen(true)}>
        <PanelRight />
        {live > 0 && <span className="absolute top-1 right-1 size-2 rounded-full bg-info ring-2 ring-canvas" />}
      </IconButton>
      <Sheet open={open} onOpenChange={setOpen} side="right" title={t("chat.panel.title")} className="overflow-y-auto">
        <IconButton label={t("ui.close")} className="absolute top-2 right-2" onClick={() => setOpen(false)}>
          <X />
        </IconButton>
        <SidePanel {...props} />
      </Sheet>
    </>
  );
}
