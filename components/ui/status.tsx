"use client";

import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleEllipsis,
  CircleX,
  Hand,
  LoaderCircle,
  MessageCircleQuestion,
  RotateCw,
  TriangleAlert,
} from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useClock } from "@/lib/client/clock";
import { useFormat } from "@/lib/client/format";
import type { Reason, Task, TaskStatus } from "@/lib/domain/wire/task";
import { cn } from "./cn";

const LOOKS = {
  pending: [CircleDashed, "text-faint"],
  running: [LoaderCircle, "animate-spin text-info"],
  completed: [CircleCheck, "text-ok"],
  warning: [TriangleAlert, "text-warn"],
  failed: [CircleX, "text-danger"],
  cancelled: [Ban, "text-faint"],
  subagents: [CircleEllipsis, "text-info"],
  approval: [Hand, "text-warn"],
  question: [MessageCircleQuestion, "text-warn"],
  retry: [RotateCw, "text-warn"],
} as const;

/** A task that completed with a warning is never shown as a plain success. */
type Shown = TaskStatus | "warning";

export function statusOf({ status, warning }: Pick<Task, "status" | "warning">): Shown {
  return status === "completed" && warning ? "warning" : status;
}

interface StatusProps {
  status: Shown;
  reason?: Reason | null;
  className?: string;
}

function Shape({ status, reason, className, label }: StatusProps & { label?: string }): ReactNode {
  const waits =
    status === "running" &&
    (reason === "subagents" || reason === "approval" || reason === "question" || reason === "retry");
  const [Icon, colour] = LOOKS[waits ? reason : status];
  const named = label ? { role: "img", "aria-label": label } : {};
  return <Icon className={cn("size-4 shrink-0", colour, className)} {...named} />;
}

/** The shape alone, named for screen readers. */
export function StatusIcon(props: StatusProps): ReactNode {
  const t = useTranslations("ui");
  const checks = useTranslations("checks");
  const { status, reason } = props;
  if (status === "warning") return <Shape {...props} label={checks("warning")} />;
  return <Shape {...props} label={reason && status === "running" ? t(`reason.${reason}`) : t(`status.${status}`)} />;
}

/** "Running", "Waiting for you", "Retrying in 12 s", "Failed · Step limit". */
export function useStatusWords(status: Shown, reason?: Reason | null, retryAt?: string | null): string {
  const t = useTranslations("ui");
  const checks = useTranslations("checks");
  const format = useFormat();
  const wait = useClock((now) => (retryAt && Date.parse(retryAt) > now ? Date.parse(retryAt) - now : null));
  if (status === "warning") return checks("warning");
  if (status === "failed" && reason) return `${t("status.failed")} · ${t(`reason.${reason}`)}`;
  if (status !== "running" || !reason) return t(`status.${status}`);
  return reason === "retry" && wait
    ? t("retryingIn", { span: format.span(Math.max(wait, 1000)) })
    : t(`reason.${reason}`);
}

export function StatusLabel({
  status,
  reason,
  retryAt,
  className,
}: StatusProps & { retryAt?: string | null }): ReactNode {
  return (
    <span className={cn("inline-flex max-w-full min-w-0 items-center gap-1.5 align-middle tabular-nums", className)}>
      <Shape status={status} reason={reason} />
      <span className="truncate">{useStatusWords(status, reason, retryAt)}</span>
    </span>
  );
}
