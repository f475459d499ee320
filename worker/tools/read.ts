import type { FileHandle } from "node:fs/promises";
import { z } from "zod";
import { textDecoderFor } from "@/lib/domain/decode-text";
import { LIMITS } from "@/lib/domain/limits";
import { clip } from "@/lib/domain/text";
import { resolveInWorkspace } from "@/lib/host/workspace/paths";
import { withTextFile } from "./files/open-file";
import { toolError, type WorkTool } from "./tool";

/** Leaves room for the closing note, so that a page is never cut a second time. */
const PAGE_CHARS = LIMITS.toolOutputChars - 500;
const LINE_CHARS = PAGE_CHARS - 100;

const schema = z.object({
  filePath: z.string().min(1),
  offset: z.number().min(0).optional().describe("First line, from 1"),
  limit: z.number().min(0).optional().describe("Number of lines"),
});

export const read: WorkTool<z.infer<typeof schema>> = {
  name: "read",
  description: "Read a text file in the workspace, with line numbers. Paths are relative to the workspace.",
  schema,
  effects: ["read_files"],
  async run({ filePath, offset, limit }, { reach, signal }) {
    const resolved = await resolveInWorkspace(reach.folder, filePath);
    const first = Math.max(1, Math.floor(offset ?? 1));
    return { text: await withTextFile(resolved, filePath, (file) => readPage(file, first, limit || 2000, signal)) };
  },
};

async function readPage(file: FileHandle, first: number, limit: number, signal: AbortSignal): Promise<string> {
  const page: string[] = [];
  let count = 0;
  let size = 0;
  for await (const lines of linesOf(file, signal)) {
    for (const line of lines) {
      if (++count < first) continue;
      const cut = line.length > LINE_CHARS ? " [The line is cut. Use grep or bash for the rest of it.]" : "";
      const shown = `${count}: ${clip(line.replace(/\r$/, ""), LINE_CHARS)}${cut}`;
      size += shown.length + 1;
      if (page.length >= limit || size > PAGE_CHARS) {
        return `${page.join("\n")}\n[More follows. Read on with offset=${count}.]`;
      }
      page.push(shown);
    }
  }
  if (count === 0) return "[The file is empty.]";
  if (count < first) throw toolError(`The file has only ${count} lines. Give a smaller offset.`);
  return page.join("\n");
}

/** A chunk's lines at a time. Unlike readline, it holds little of a file that is one endless line. */
async function* linesOf(file: FileHandle, signal: AbortSignal): AsyncGenerator<string[]> {
  let decoder: ReturnType<typeof textDecoderFor> | undefined;
  const buffer = Buffer.alloc(256 * 1024);
  let partial = "";
  for (;;) {
    signal.throwIfAborted();
    const { bytesRead } = await file.read(buffer, 0, buffer.length);
    const chunk = buffer.subarray(0, bytesRead);
    decoder ??= textDecoderFor(chunk);
    const lines = (partial + decoder.decode(chunk, { stream: bytesRead > 0 })).split("\n");
    partial = lines.pop()?.slice(0, LINE_CHARS + 1) ?? "";
    yield lines;
    if (bytesRead === 0) break;
  }
  if (partial) yield [partial];
}
