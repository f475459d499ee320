import { useTranslations } from "next-intl";
import { useState } from "react";
import { toast } from "sonner";
import { type ActionResult, type ErrorBody, KEY_FIELD } from "@/lib/domain/wire/action";
import { endIntent, isKeyUsed, subjectOf, tryIntent } from "./intent";
import { reread } from "./query-client";
import { applyPatches, type Patch } from "./rows";
import { hasSessionEnded } from "./session";
import { socket } from "./socket";

interface ActionOptions<Input, Data> {
  /** Shown at once wherever those rows appear, and taken back if the action fails. */
  optimistic?: (input: Input) => Patch | Patch[];
  onSuccess?: (data: Data, input: Input) => void;
  /** Leaves the failure to the caller, who shows `error` in a form, instead of raising a toast. */
  inline?: boolean;
  /** Events tell of all that it changes, so while they come there is no need to read everything again. */
  announced?: boolean;
  /** The name of a form that creates something. An edit between two tries then doesn't create a second. */
  form?: string;
}

export interface Action<Input, Data> {
  /**
   * Never rejects. It resolves once the server has answered, before the page's data is read again.
   * `key` is for a caller that tells its intents apart by itself.
   */
  run(input: Input, key?: string): Promise<ActionResult<Data>>;
  pending: boolean;
  error: ErrorBody | null;
}

/** Calls a server action, then reads what is on screen again, since no event comes while the worker is offline. */
export function useAction<Input, Data>(
  action: (input: Input) => Promise<ActionResult<Data>>,
  options: ActionOptions<Input, Data> = {},
): Action<Input, Data> {
  const t = useTranslations();
  const [inFlight, setInFlight] = useState(0);
  const [error, setError] = useState<ErrorBody | null>(null);

  function send(input: Input, key: string): Promise<ActionResult<Data>> {
    return action({ ...input, [KEY_FIELD]: key }).catch(() => ({
      ok: false,
      error: hasSessionEnded()
        ? { code: "unauthorized", message: t("ui.sessionEnded") }
        : { code: "unavailable", message: t("ui.unreachable") },
    }));
  }

  async function sendOnce(input: Input): Promise<ActionResult<Data>> {
    const result = await tryIntent(options.form ?? subjectOf(input), (key) => send(input, key));
    if (result.ok && result.replayed) toast.info(t("forms.alreadyDone"));
    if (!isKeyUsed(result)) return result;
    if (!options.form) return sendOnce(input);
    void reread();
    return { ok: false, error: { code: "conflict", message: t("forms.earlierSaved") } };
  }

  async function run(input: Input, key?: string): Promise<ActionResult<Data>> {
    const undo = applyPatches([options.optimistic?.(input) ?? []].flat());
    setInFlight((count) => count + 1);
    setError(null);
    if (key) endIntent(subjectOf(input));
    const result = await (key ? send(input, key) : sendOnce(input));
    setInFlight((count) => count - 1);
    if (result.ok) {
      options.onSuccess?.(result.data, input);
      const stale = !(options.announced && socket().connected);
      // React Query tells its observers a tick after the read; undoing sooner would flash the old value.
      void reread(() => stale).then(() => setTimeout(undo));
    } else {
      undo();
      setError(result.error);
      if (!options.inline) toast.error(result.error.message);
    }
    return result;
  }

  return { run, pending: inFlight > 0, error };
}
