import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { clip } from "@/lib/domain/text";
import type { Task } from "@/lib/domain/wire/task";
import { locale, t } from "../terminal";

const CELL_CHARS = 48;

/** A model's or a web page's text must not steer the terminal. */
export function inert(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

export function oneLine(text: string, max: number): string {
  return clip(inert(text).replace(/\s+/g, " ").trim(), max);
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(cell, CELL_CHARS)));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, stringWidth(cell))));
  const pad = (cell: string, at: number): string => cell + " ".repeat((widths[at] ?? 0) - stringWidth(cell));
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

/** In the terminal's zone; Swedish is the locale that writes it as 2027-01-15 10:30:00. */
export function localTime(time: string | null): string {
  return time ? new Date(time).toLocaleString("sv") : "-";
}

export function statusWords({
  status,
  reason,
  warning,
}: Pick<Task, "status" | "reason"> & { warning?: unknown }): string {
  if (warning) return t("task.status.warning");
  const words = t(`task.status.${status}`);
  return reason ? t("task.statusWithReason", { status: words, reason: t(`task.reason.${reason}`) }) : words;
}

export function tokensOf({ usage }: Task): string {
  return (usage.input_tokens + usage.output_tokens).toLocaleString(locale());
}
