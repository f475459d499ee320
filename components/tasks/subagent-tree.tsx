import { CornerDownRight } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Section } from "@/components/ui/page";
import { StatusLabel, statusOf } from "@/components/ui/status";
import { useFormat } from "@/lib/client/format";
import type { Task } from "@/lib/domain/wire/task";
import { CancelButton } from "./cancel-button";
import { WorkTime } from "./work-time";

export function SubagentTree({ rootId, tasks }: { rootId: string; tasks: Task[] }): ReactNode {
  const t = useTranslations("tasks");
  return (
    <Section title={t("subagents")}>
      <div className="panel @container p-1">
        <Branch parentId={rootId} tasks={tasks} nested={false} />
      </div>
    </Section>
  );
}

function Branch({ parentId, tasks, nested }: { parentId: string; tasks: Task[]; nested: boolean }): ReactNode {
  const t = useTranslations("tasks");
  const format = useFormat();
  const children = tasks.filter((task) => task.parent_id === parentId);
  if (children.length === 0) return null;
  return (
    <ul className={nested ? "pl-4" : undefined}>
      {children.map((task) => (
        <li key={task.id}>
          <div className="relative flex h-9 items-center gap-3 rounded-md px-2.5 text-muted hover:bg-hover/60">
            <CornerDownRight className="-mr-1 size-3.5 shrink-0 text-faint" />
            <Link href={`/tasks/${task.id}`} className="truncate font-medium text-ink after:absolute after:inset-0">
              {task.label}
            </Link>
            <span className="shrink-0 text-xs text-faint @max-xl:hidden">{task.subagent_type}</span>
            <span className="grow" />
            <CancelButton task={task} className="h-6" />
            <StatusLabel
              status={statusOf(task)}
              reason={task.reason}
              retryAt={task.retry_at}
              className="w-4 shrink-0 @xl:w-40"
            />
            <span className="w-22 shrink-0 text-right tabular-nums @max-2xl:hidden">
              {t("counts.tokens", { count: format.compact(task.usage.input_tokens + task.usage.output_tokens) })}
            </span>
            <WorkTime task={task} className="min-w-14 shrink-0 text-right @xl:w-20" />
          </div>
          <Branch parentId={task.id} tasks={tasks} nested />
        </li>
      ))}
    </ul>
  );
}
