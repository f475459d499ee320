import { z } from "zod";
import { listOf } from "@/lib/i18n/list";
import { inEachLocale, type Words } from "@/lib/i18n/locales";
import { ZOD_ERRORS } from "@/lib/i18n/zod";
import { invalid } from "./errors";
import { storable } from "./text";

/** The options for a schema's `refine`, so that `parseInput` can report it in every language. */
export function refinement(message: Words): { error: string; params: { message: Words } } {
  return { error: message.en, params: { message } };
}

function unwrap(schema: z.core.$ZodType): z.core.$ZodType {
  const wraps = schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault;
  return wraps ? unwrap(schema.unwrap()) : schema;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The schema then refuses the string, naming the field.
    return text;
  }
}

/** Reads a value as its sender meant it: forms and models send numbers, booleans and lists as strings. */
function asMeant(schema: z.core.$ZodType, value: unknown): unknown {
  if (typeof value === "number" && schema instanceof z.ZodString) return String(value);
  if (Array.isArray(value) && schema instanceof z.ZodArray) {
    return value.map((item) => asMeant(unwrap(schema.element), item));
  }
  if (typeof value !== "string") return value;
  if (schema instanceof z.ZodString) return storable(value);
  const plain = value.normalize("NFKC").trim();
  if (schema instanceof z.ZodNumber) return /^-?\d+(\.\d+)?(e\d+)?$/i.test(plain) ? Number(plain) : value;
  if (schema instanceof z.ZodBoolean) return /^(true|false)$/i.test(plain) ? plain.toLowerCase() === "true" : value;
  if (schema instanceof z.ZodEnum) return schema.options.find((option) => option === plain.toLowerCase()) ?? value;
  if (schema instanceof z.ZodArray) return plain.startsWith("[") ? asMeantList(schema, value) : [storable(value)];
  return storable(value);
}

function asMeantList(schema: z.ZodArray, text: string): unknown {
  const parsed = parseJson(text);
  return Array.isArray(parsed) ? asMeant(schema, parsed) : text;
}

function isFiller(value: unknown): boolean {
  return value === null || value === 0 || (typeof value === "string" && value.trim() === "");
}

function tidy(shape: z.core.$ZodShape, raw: object): Record<string, unknown> {
  const entries = Object.entries(raw).flatMap(([name, given]: [string, unknown]): [string, unknown][] => {
    // Dropped as an unknown key, it would leave a schedule in the wrong zone.
    const key = /^time_?zone$/i.test(name) && "tz" in shape && !("tz" in raw) ? "tz" : name;
    const field = Object.hasOwn(shape, key) ? shape[key] : undefined;
    if (!field) return [[key, given]];
    const inner = unwrap(field);
    const value = asMeant(inner, given);
    if (inner === field || !(isFiller(given) || isFiller(value))) return [[key, value]];
    // A field that takes null uses it to clear a stored value; anywhere else filler means "not given".
    if (!z.safeParse(field, null).success) return [];
    return [[key, value === 0 && z.safeParse(field, 0).success ? 0 : null]];
  });
  return Object.fromEntries(entries);
}

function isMissing(issue: z.core.$ZodIssue): boolean {
  return issue.code === "invalid_type" && issue.input === undefined;
}

/** Parses what a person, a program or a model sent, or refuses it with the field and the cause. */
export function parseInput<Input>(schema: z.ZodType<Input>, raw: unknown): Input {
  const isRecord = typeof raw === "object" && raw !== null && !Array.isArray(raw);
  const value = schema instanceof z.ZodObject && isRecord ? tidy(schema.shape, raw) : raw;
  const parsed = schema.safeParse(value, { reportInput: true });
  if (parsed.success) return parsed.data;

  const issue = parsed.error.issues[0];
  const field = issue?.path.join(".") || undefined;
  if (field && issue && isMissing(issue)) {
    // All at once, since a model pays a step for each refusal.
    const fields = parsed.error.issues.filter(isMissing).map(({ path }) => path.join("."));
    throw invalid(field, "input.required", { fields: listOf(fields), count: fields.length });
  }
  const refined: Words | undefined = issue?.code === "custom" ? issue.params?.message : undefined;
  const problem =
    refined ??
    inEachLocale((locale) => schema.safeParse(value, { error: ZOD_ERRORS[locale] }).error?.issues[0]?.message ?? "");
  throw field ? invalid(field, "input.wrongField", { field, problem }) : invalid(field, "input.wrong", { problem });
}
