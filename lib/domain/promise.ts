import type { PromiseCues } from "@/lib/i18n/en/promises";
import { PROMISE_CUES } from "@/lib/i18n/promises";
import { READ_CHARS, statementsOf } from "./statements";
import { clipMiddle } from "./text";

const CUES = Object.values(PROMISE_CUES);

function affirms(sentence: string, cue: RegExp, { hedges, qualifiers }: PromiseCues): boolean {
  const match = cue.exec(sentence);
  return match !== null && !qualifiers.test(sentence) && !hedges.test(sentence.slice(0, match.index + match[0].length));
}

/** `claim`: the reply says that later work has just been set up. `pledge`: only that it will happen. */
export function promiseIn(reply: string): "claim" | "pledge" | null {
  const statements = statementsOf(reply);
  const says = (kind: "claims" | "pledges"): boolean =>
    CUES.some((cues) => statements.some((each) => cues[kind].some((cue) => affirms(each, cue, cues))));
  if (says("claims")) return "claim";
  return says("pledges") ? "pledge" : null;
}

export interface Exchange {
  /** The user's latest message in this turn. Empty if a card woke it. */
  asked: string;
  reply: string;
  /** Whether there are schedules or live tasks that the reply could be about. */
  hasStandingWork: boolean;
}

/** Whether a reply, in a turn that stored nothing, leads the user to expect something that won't come. */
export function isEmptyPromise({ asked, reply, hasStandingWork }: Exchange): boolean {
  const promise = promiseIn(reply);
  if (!promise) return false;
  const message = clipMiddle(asked, READ_CHARS);
  const enquires = CUES.some(({ enquiry }) => enquiry.test(message));
  if (enquires) return promise === "claim" && !hasStandingWork;
  return !hasStandingWork || CUES.some(({ request }) => request.test(message)) || (promise === "claim" && asked !== "");
}
