import { useTranslations } from "next-intl";
import { useEffect, useRef, useState } from "react";
import type { ActionResult } from "@/lib/domain/wire/action";
import { type Probe, PROBE_PATHS } from "@/lib/domain/wire/probe";
import type { WorkerAnswers, WorkerInput } from "@/lib/domain/worker-calls";
import { api, ApiError } from "./api";
import { reread } from "./query-client";

export interface ProbeState<Call extends Probe> {
  /** Never rejects. Null if it was cancelled, as it is by a later run or by leaving the form. */
  run(input: WorkerInput<Call>): Promise<ActionResult<WorkerAnswers[Call]> | null>;
  cancel(): void;
  pending: boolean;
}

/** Not a server action: a page runs those one at a time, so one that hangs holds up every save, and can't be ended. */
export function useProbe<Call extends Probe>(call: Call): ProbeState<Call> {
  const t = useTranslations("ui");
  const current = useRef<AbortController>(null);
  const [pending, setPending] = useState(false);
  useEffect(() => () => current.current?.abort(), []);

  async function run(input: WorkerInput<Call>): Promise<ActionResult<WorkerAnswers[Call]> | null> {
    type Result = ActionResult<WorkerAnswers[Call]>;
    current.current?.abort();
    const own = new AbortController();
    current.current = own;
    setPending(true);
    const result = await api<Result>(PROBE_PATHS[call], input, own.signal).catch((error: unknown): Result => ({
      ok: false,
      error:
        error instanceof ApiError
          ? { code: "invalid", message: error.message, field: error.field }
          : { code: "unavailable", message: t("unreachable") },
    }));
    if (current.current === own) setPending(false);
    if (own.signal.aborted) return null;
    void reread();
    return result;
  }

  return { run, cancel: () => current.current?.abort(), pending };
}
