import { clipMiddle } from "@/lib/domain/text";
import { type Part, textOf } from "@/lib/domain/transcript";
import type { TranscriptRow } from "@/lib/queries/transcript";
import { partsOf, tokensOf, type Transcript } from "@/worker/agent/transcript";

/** How much of the conversation before the card a woken turn is sent. */
const RECENT_TOKENS = 4000;
const MESSAGE_CHARS = 2000;

const LEFT_OUT: Part = {
  type: "context",
  text: "Only the recent part of this conversation follows, shortened and without its tool calls.",
};

/** What was said in a message, without its calls and their results, which are most of a long conversation. */
function wordsOf(row: TranscriptRow): TranscriptRow | null {
  const text = clipMiddle(textOf(partsOf(row)).trim(), MESSAGE_CHARS);
  return text ? { ...row, parts: JSON.stringify([{ type: "text", text }]), calls: [], inputTokens: 0 } : null;
}

function shorten(earlier: Transcript): Transcript {
  const kept: Transcript = [];
  for (const row of earlier.toReversed()) {
    const words = wordsOf(row);
    if (!words) continue;
    if (tokensOf([words, ...kept]) > RECENT_TOKENS) break;
    kept.unshift(words);
  }
  const [first] = kept;
  // It also puts a message in the user's role first, as providers require.
  return first ? [{ ...first, source: "notice", parts: JSON.stringify([LEFT_OUT]) }, ...kept] : [];
}

/**
 * What a chat turn that only a card woke is sent: the recent part of the conversation, then the card and all since.
 * `adding`: a card is about to be appended. A turn that is retried has none of its own, and answers the last one.
 */
export function recentPart(transcript: Transcript, runId: string, adding = false): Transcript {
  const own = transcript.findIndex((row) => row.runId === runId);
  const before = own === -1 ? transcript : transcript.slice(0, own);
  const hasCard = own === -1 ? adding : transcript[own]?.source !== "assistant";
  const from = hasCard ? before.length : before.findLastIndex((row) => row.source !== "assistant");
  const earlier = transcript.slice(0, Math.max(from, 0));
  return tokensOf(earlier) <= RECENT_TOKENS ? transcript : [...shorten(earlier), ...transcript.slice(from)];
}
