import { clipMiddle } from "./text";

/** What a reply says of its own work opens or closes it, and the patterns' cost grows with the length. */
export const READ_CHARS = 4000;

/** Code, block quotes and quotations, which are not the speaker's own word. */
const QUOTED = /```[\s\S]*?(?:```|$)|`[^`\n]*`|^\s*>.*$|"[^"\n]*"|“[^”\n]*”|\u300C[^\u300D\n]*\u300D/gm;

/** The sentences that a reply asserts in its own voice, without their Markdown. */
export function statementsOf(reply: string): string[] {
  return clipMiddle(reply, READ_CHARS)
    .normalize("NFC")
    .replace(QUOTED, "…")
    .replaceAll("’", "'")
    .replace(/[*_]/g, "")
    .split(/(?<=[.!?;]\s|[\u3002\uFF01\uFF1F\uFF1B\n])/)
    .map((sentence) => sentence.replace(/^[^\p{L}\p{N}]+/u, "").trim())
    .map(withoutQuestion);
}

/** A question is the last clause of its sentence, as in "Done, anything else?". */
function withoutQuestion(sentence: string): string {
  if (!/[?\uFF1F]$/.test(sentence)) return sentence;
  return sentence.slice(0, Math.max(sentence.lastIndexOf(","), sentence.lastIndexOf("\uFF0C"), 0));
}
