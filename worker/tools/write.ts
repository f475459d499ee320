import { z } from "zod";
import { decodeText } from "@/lib/domain/decode-text";
import { isRefusal } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import { changeRequest } from "./files/change-request";
import { withTextFile } from "./files/open-file";
import { replaceFile, statOf, writablePath } from "./files/replace-file";
import { isProtected } from "./guard/protected-path";
import type { WorkTool } from "./tool";

const schema = z.object({ filePath: z.string().min(1), content: z.string() });

/** Null for what can't be shown as text, which may still be replaced. */
function presentText(target: string): Promise<string | null> {
  return withTextFile(target, target, async (file, size) =>
    size > LIMITS.fileBytes ? null : decodeText(await file.readFile()),
  ).catch((error: unknown) => {
    if (isRefusal(error)) return null;
    throw error;
  });
}

export const write: WorkTool<z.infer<typeof schema>> = {
  name: "write",
  description: "Create a file in the workspace, or replace all of its content. Makes missing folders.",
  schema,
  effects: ["write_files"],
  asks: ({ filePath }, { folder }) => isProtected(folder, filePath),
  async approval({ filePath, content }, { folder }) {
    const { target, relative } = await writablePath(folder, filePath);
    if (!(await statOf(target))) return changeRequest("create", relative, "", content);
    return changeRequest("replace", relative, await presentText(target), content);
  },
  async run({ filePath, content }, context) {
    const file = await replaceFile(filePath, context, async () => content);
    return { text: `Wrote ${Buffer.byteLength(content)} bytes to ${file}.`, file };
  },
};
