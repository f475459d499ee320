/** As typed. The globs are one to a line, since a glob may hold commas and spaces. */
export type CheckDraft = Record<"check_command" | "check_frozen", string>;

export function globsOf(typed: string): string[] {
  return typed.split("\n").flatMap((line) => line.trim() || []);
}
