import { useTranslations } from "next-intl";
import { toast } from "sonner";
import { cancelTasksAction } from "@/app/actions/tasks";
import { useAction } from "@/lib/client/action";
import type { Patch } from "@/lib/client/rows";
import { LIMITS } from "@/lib/domain/limits";

/** Long enough to read the offer and decide. The task's page keeps making it. */
const OFFER_MS = 20_000;

function cancelled(id: string): Patch {
  return { id, status: "cancelled", reason: null, current_tool: null, finished_at: new Date().toISOString() };
}

interface Cancel {
  /** Offers to stop the background subagents that go on. Resolves to how many it cancelled, or null on a failure. */
  run(ids: string[], descendants?: boolean): Promise<number | null>;
}

export function useCancel(): Cancel {
  const t = useTranslations("tasks.outlived");
  const cancel = useAction(cancelTasksAction, { optimistic: ({ ids }) => ids.map(cancelled) });

  async function run(ids: string[], descendants?: boolean): Promise<number | null> {
    let count = 0;
    const goOn = new Set<string>();
    for (let at = 0; at < ids.length; at += LIMITS.pageSize) {
      const result = await cancel.run({ ids: ids.slice(at, at + LIMITS.pageSize), descendants });
      if (!result.ok) return null;
      count += result.data.cancelled;
      for (const id of result.data.live_descendant_ids) if (!ids.includes(id)) goOn.add(id);
    }
    if (goOn.size > 0) {
      const action = { label: t("stop"), onClick: () => void run([...goOn], true) };
      toast(t("text", { count: goOn.size }), { action, duration: OFFER_MS });
    }
    return count;
  }

  return { run };
}
