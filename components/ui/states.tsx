"use client";

import { CloudOff, type LucideIcon, SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ApiError, isNotFound } from "@/lib/client/api";
import type { Live, LiveList } from "@/lib/client/live";
import { Button } from "./button";
import { cn } from "./cn";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  description?: ReactNode;
  action?: ReactNode;
  className?: string;
}

export function Empty({ icon: Icon, title, description, action, className }: EmptyProps): ReactNode {
  return (
    <div className={cn("mx-auto flex max-w-sm flex-col items-center px-6 py-16 text-center", className)}>
      <div className="grid h-12 w-10 place-items-center rounded-t-full rounded-b-sm border border-line-strong bg-sunken pt-1.5 text-brass">
        <Icon className="size-4.5" />
      </div>
      <p className="mt-3.5 text-[0.875rem] font-semibold">{title}</p>
      {description && <p className="mt-1 text-balance wrap-anywhere text-muted">{description}</p>}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

const BAR_WIDTHS = ["w-2/3", "w-1/2", "w-3/5", "w-2/5"];

/** Stays blank for a moment, so that a quick answer doesn't flash a skeleton. */
export function Loading({ rows = 4, className }: { rows?: number; className?: string }): ReactNode {
  const t = useTranslations("ui");
  return (
    <div className={cn("animate-[appear_200ms_250ms_both] space-y-5 px-4 py-5 md:px-6", className)} aria-busy>
      <span className="sr-only">{t("loading")}</span>
      {Array.from({ length: rows }, (_, at) => (
        <div key={at} className={cn("h-3.5 animate-pulse rounded-sm bg-hover", BAR_WIDTHS[at % BAR_WIDTHS.length])} />
      ))}
    </div>
  );
}

export function Failed({ error, onRetry }: { error: Error; onRetry(): void }): ReactNode {
  const t = useTranslations("ui");
  if (isNotFound(error)) return <Empty icon={SearchX} title={t("notFound")} description={t("notFoundHint")} />;
  return (
    <Empty
      icon={CloudOff}
      title={t("loadFailed")}
      description={error instanceof ApiError ? error.message : t("unreachable")}
      action={<Button onClick={onRetry}>{t("retry")}</Button>}
    />
  );
}

/** Loading, failed, or the children with the data. Data once shown stays through a failed re-read, unless it is gone. */
export function Loaded<Data>({ live, children }: { live: Live<Data>; children(data: Data): ReactNode }): ReactNode {
  if (live.data !== undefined && !isNotFound(live.error)) return children(live.data);
  return live.error ? <Failed error={live.error} onRetry={live.reload} /> : <Loading />;
}

export function LoadMore({ list }: { list: LiveList<unknown> }): ReactNode {
  const t = useTranslations("ui");
  if (!list.hasMore) return null;
  return (
    <div className="flex justify-center py-3">
      <Button size="sm" variant="ghost" pending={list.loadingMore} onClick={list.loadMore}>
        {t("loadMore")}
      </Button>
    </div>
  );
}
