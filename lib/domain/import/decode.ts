import { invalid } from "../errors";

/** Strict, because a wrong guess would garble names and prompts without a word. */
export function decodeFile(bytes: ArrayBuffer | Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw invalid("file", "imports.notText");
  }
}
