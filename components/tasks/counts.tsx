import { CircleDollarSign, CircleDot, CircleX, Hand } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Stat } from "@/components/ui/stat";
import { withParams } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { useLive } from "@/lib/client/live";
import { taskMoved } from "@/lib/client/resources";
import { COUNTED_LISTS } from "@/lib/domain/counted-lists";
import type { TaskCounts } from "@/lib/domain/wire/overview";

export function Counts(): ReactNode {
  const t = useTranslations("tasks.counts");
  const format = useFormat();
  const { data } = useLive<TaskCounts>("/tasks/counts", {
    task: (task, previous) => taskMoved(task, previous) || task.steps !== previous?.steps,
  });
  const tokens = data && t("tokens", { count: format.compact(data.tokens_today) });
  const priced = data?.cost_usd_today !== null;
  return (
    <div className="grid grid-cols-2 gap-2 @2xl:grid-cols-4 @2xl:gap-3">
      <Stat
        label={t("running")}
        value={data && format.number(data.running)}
        icon={<CircleDot className={cn(!!data?.running && "text-info")} />}
        href={withParams("/tasks", COUNTED_LISTS.running)}
      />
      <Stat
        label={t("waiting")}
        value={data && format.number(data.waiting)}
        icon={<Hand className={cn(!!data?.waiting && "text-warn")} />}
        href={withParams("/tasks", COUNTED_LISTS.waiting)}
      />
      <Stat
        label={t("failed")}
        value={data && format.number(data.failed_today)}
        icon={<CircleX className={cn(!!data?.failed_today && "text-danger")} />}
        href={withParams("/tasks", COUNTED_LISTS.failed_today)}
      />
      <Stat
        label={t("spend")}
        value={data && (priced ? format.cost(data.cost_usd_today) : format.compact(data.tokens_today))}
        hint={priced ? tokens : t("unpriced")}
        icon={<CircleDollarSign />}
        href="/insights"
      />
    </div>
  );
}
