import { z } from "zod";
import { replaceFile } from "./files/replace-file";
import type { WorkTool } from "./tool";

const schema = z.object({ filePath: z.string().min(1), content: z.string() });

export const write: WorkTool<z.infer<typeof schema>> = {
  name: "write",
  description: "Create a file in the workspace, or replace all of its content. Makes missing folders.",
  schema,
  effects: ["write_files"],
  async run({ filePath, content }, context) {
    const file = await replaceFile(filePath, context, async () => content);
    return { text: `Wrote ${Buffer.byteLength(content)} bytes to ${file}.`, file };
  },
};
