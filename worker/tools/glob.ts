import { z } from "zod";
import { search } from "./files/search";
import type { WorkTool } from "./tool";

const schema = z.object({
  pattern: z.string().min(1).max(1000),
  path: z.string().optional().describe("Folder to search"),
});

export const glob: WorkTool<z.infer<typeof schema>> = {
  name: "glob",
  description: 'List workspace files by name, with a pattern such as "*" (all), "*.md" or "src/**/*.ts".',
  schema,
  effects: ["read_files"],
  run: ({ pattern, path }, context) => search({ folder: path ?? ".", glob: pattern, regex: null }, context),
};
