"use client";

import { Circle, CircleCheck, CircleDot, CircleSlash } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Todo } from "@/lib/domain/transcript";
import { cn } from "./cn";

const LOOKS = {
  pending: [Circle, "text-faint", "text-muted"],
  in_progress: [CircleDot, "text-info", "font-medium"],
  completed: [CircleCheck, "text-ok", "text-faint"],
  cancelled: [CircleSlash, "text-faint", "text-faint line-through"],
} as const;

export function TodoList({ todos, className }: { todos: Todo[]; className?: string }): ReactNode {
  const t = useTranslations("ui.todo");
  return (
    <ul className={cn("space-y-1 text-sm", className)}>
      {todos.map((todo, at) => {
        const [Icon, iconClasses, textClasses] = LOOKS[todo.status];
        return (
          <li key={at} className="flex gap-2">
            <Icon aria-label={t(todo.status)} className={cn("mt-0.75 size-3.5 shrink-0", iconClasses)} />
            <span className={cn("min-w-0 wrap-anywhere", textClasses)}>{todo.content}</span>
          </li>
        );
      })}
    </ul>
  );
}
