import { invalidInline } from "../errors";

/** Strict, because a wrong guess would garble names and prompts without a word. */
export function decodeFile(bytes: ArrayBuffer | Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw invalidInline(
      "file",
      "The file is not UTF-8 text. Save it as UTF-8 and try again.",
      "文件不是 UTF-8 文本。请另存为 UTF-8 编码后重试。",
    );
  }
}
