import { z } from "zod";
import { messageOf } from "@/lib/domain/errors";
import { search } from "./files/search";
import { toolError, type WorkTool } from "./tool";

const schema = z.object({
  pattern: z.string().min(1).max(1000),
  path: z.string().optional().describe("Folder or file to search"),
  include: z.string().max(1000).optional().describe("File names, such as *.ts"),
});

export const grep: WorkTool<z.infer<typeof schema>> = {
  name: "grep",
  description: "Find lines in workspace files that match a regular expression. Start it with (?i) to ignore case.",
  schema,
  effects: ["read_files"],
  async run({ pattern, path, include }, context) {
    return search({ folder: path ?? ".", glob: include || "*", regex: compile(pattern) }, context);
  },
};

function compile(pattern: string): RegExp {
  const source = pattern.replace(/^\(\?i\)/, "");
  // Unicode mode refuses harmless escapes such as \- that models often write, so it is on only where it is needed.
  const flags = (source === pattern ? "" : "i") + (/\\[pPu]\{/.test(source) ? "u" : "");
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw toolError(`${messageOf(error)}. To find a character such as ( or [ itself, put a backslash before it.`);
  }
}
