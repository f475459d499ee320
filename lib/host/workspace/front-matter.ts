import type { z } from "zod";
import { invalid } from "@/lib/domain/errors";

const FENCED = /^(\s*)---[^\S\n]*\n((?:.*\n)*?)---[^\S\n]*(?:\n|$)/;

/** Splits a Markdown file into its YAML fields, checked by `schema`, and its body. The YAML is only ever data. */
export async function parseFrontMatter<Fields>(
  text: string,
  schema: z.ZodType<Fields>,
): Promise<{ fields: Fields; body: string }> {
  const [whole, before = "", yaml = ""] = FENCED.exec(text) ?? [];
  if (whole === undefined) {
    throw invalid(
      undefined,
      "It must start with its fields between two lines of ---.",
      "文件开头必须是写在两行 --- 之间的字段。",
    );
  }
  const { parseDocument } = await import("yaml");
  const document = parseDocument(quoteProse(yaml), { prettyErrors: false });
  const [error] = document.errors;
  if (error) {
    const line = `${before}\n${quoteProse(yaml).slice(0, error.pos[0])}`.split("\n").length;
    throw invalid(
      undefined,
      `Line ${line} isn't valid YAML: ${error.message}.`,
      `第 ${line} 行不是有效的 YAML：${error.message}。`,
    );
  }
  // A field left empty is a field not given.
  const given = Object.entries(document.toJS() ?? {}).filter(([, value]) => value !== null);
  const parsed = schema.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const field = parsed.error.issues[0]?.path.join(".");
    throw invalid(field, `The field "${field}" is missing or has a wrong value.`, `字段“${field}”缺失或取值有误。`);
  }
  return { fields: parsed.data, body: text.slice(whole.length).trim() };
}

/** Claude Code accepts, and itself writes, descriptions with a bare ": " or " #", which YAML would refuse or cut. */
function quoteProse(yaml: string): string {
  return yaml.replace(
    /^description:[ \t]+([^\s"'|>].*(?:\n[ \t]+\S.*)*)/m,
    (_line, prose: string) =>
      `description: ${JSON.stringify(prose.replace(/\s+/g, " "))}${prose.replace(/[^\n]/g, "")}`,
  );
}
