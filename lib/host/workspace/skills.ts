import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { clip } from "@/lib/domain/text";
import { listFolder, type Problem, problemWith, readDocument } from "./documents";
import { parseFrontMatter } from "./front-matter";
import { SKILL_FOLDERS } from "./instruction-paths";

export interface Skill {
  name: string;
  description: string;
  body: string;
  /** Relative to the workspace. */
  folder: string;
}

const SkillFields = z.object({
  name: z.coerce.string().trim().max(64).optional(),
  description: z.string().trim().min(1),
  "disable-model-invocation": z.union([z.boolean(), z.stringbool()]).optional(),
});

export function hasSkillsFolder(workspace: string): boolean {
  return SKILL_FOLDERS.some((folder) => existsSync(path.join(workspace, folder)));
}

export async function loadSkills(workspace: string): Promise<{ skills: Skill[]; problems: Problem[] }> {
  const skills: Skill[] = [];
  const problems: Problem[] = [];
  const listed = await Promise.all(
    SKILL_FOLDERS.map((folder) =>
      listFolder(workspace, folder).catch((error: unknown) => {
        problems.push(problemWith(folder, error));
        return [];
      }),
    ),
  );
  for (const folder of listed.flat()) {
    const file = `${folder}/SKILL.md`;
    try {
      const text = await readDocument(workspace, file);
      if (text === null) continue;
      const { fields, body } = await parseFrontMatter(text, SkillFields);
      const name = (fields.name || path.basename(folder)).replace(/\s+/g, "-");
      if (fields["disable-model-invocation"] || skills.some((skill) => skill.name === name)) continue;
      skills.push({ name, description: clip(fields.description.replace(/\s+/g, " "), 1024), body, folder });
    } catch (error) {
      problems.push(problemWith(file, error));
    }
  }
  return { skills, problems };
}
