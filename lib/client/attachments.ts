import { decodeTextStrictly } from "@/lib/domain/decode-text";
import { LIMITS } from "@/lib/domain/limits";
import { fenced } from "@/lib/domain/text";

export interface Attachment {
  name: string;
  text: string;
}

export type FileProblem = "tooLarge" | "notText" | "empty" | "unreadable";

/** UTF-8 spends at most three bytes on what JavaScript counts as one character. */
const MOST_BYTES = LIMITS.messageChars * 3;

export async function readAttachment(file: File): Promise<Attachment | FileProblem> {
  if (file.size > MOST_BYTES) return "tooLarge";
  // A dropped folder looks like a file until it is read.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (bytes === null) return "unreadable";
  const text = decodeTextStrictly(new Uint8Array(bytes))?.replace(/\r\n?/g, "\n").trimEnd();
  if (text === undefined) return "notText";
  if (text.length > LIMITS.messageChars) return "tooLarge";
  return text === "" ? "empty" : { name: file.name.replace(/\s/g, " "), text };
}

/** Files travel inside the message, each in a fence longer than any that it holds. */
export function withAttachments(typed: string, files: Attachment[]): string {
  const blocks = files.map(({ name, text }) => `📎 ${name}\n${fenced(text)}`);
  return [typed.trim(), ...blocks].filter(Boolean).join("\n\n");
}

export function splitAttachments(message: string): { typed: string; files: Attachment[] } {
  const files: Attachment[] = [];
  const typed = message.replace(/^📎 (.+)\n(`{3,})\n([^]*?)\n\2$/gm, (_, name: string, _fence, text: string) => {
    files.push({ name, text });
    return "";
  });
  return { typed: typed.trim(), files };
}
