import type { Turn } from "./transcript";

/** The last step only sums up, and the run then fails, so one step could never succeed. */
export const LEAST_STEPS = 2;

const WARN_AT = 3;

function warning(left: number): string {
  return (
    `<context>\nYou have ${left} steps left, counting this one. The last has no tools and only sums up unfinished ` +
    `work, so finish and give your answer within ${left - 1}.\n</context>`
  );
}

/**
 * Tells the model when three steps are left. Later requests of the run repeat the note in the same place, so that each
 * begins with the one before it and the providers' caches hit.
 */
export function withStepWarning(turns: Turn[], maxSteps: number, stepsLeft: number): Turn[] {
  const left = Math.min(WARN_AT, maxSteps);
  if (stepsLeft > left) return turns;
  const replies = turns.flatMap((turn, at) => (turn.role === "assistant" ? [at] : []));
  const stepsSince = left - stepsLeft;
  const at = (stepsSince === 0 ? turns.length : (replies.at(-stepsSince) ?? 0)) - 1;
  const turn = turns[at];
  if (!turn) return turns;
  const note = { type: "context", text: warning(left) } as const;
  if (turn.role === "user") return turns.with(at, { ...turn, parts: [...turn.parts, note] });
  const last = turn.results.at(-1);
  if (!last) return turns.toSpliced(at + 1, 0, { role: "user", parts: [note] });
  // In the result, since some providers refuse a user's turn after one, and others drop earlier reasoning at it.
  return turns.with(at, { ...turn, results: turn.results.with(-1, { ...last, text: `${last.text}\n\n${note.text}` }) });
}
