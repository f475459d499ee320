import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const ZONE = "Europe/Berlin";

const MODULES = ["auth", "billing", "search", "mail"];

/** Four modules of about 25,000 tokens each: too much to read in the chat, and independent of each other. */
export function writeProject(workspace: string): void {
  const files: [string, string][] = [
    ["package.json", JSON.stringify({ name: "orchard", version: "4.17.2" }, null, 2)],
    ["config/server.toml", "[server]\nport = 8731\n"],
    [
      "README.md",
      `# Orchard\n\nA shop. Its modules (${MODULES.join(", ")}) are in src/, each 20 files and 3,000 lines.\n`,
    ],
  ];
  for (const name of MODULES) {
    for (let file = 1; file <= 20; file++) {
      const functions = Array.from(
        { length: 30 },
        (_, at) =>
          `export function ${name}Rule${file}x${at}(input: number): number {\n` +
          `  if (input < 0) throw new RangeError("${name} rule ${file}.${at} needs a positive input");\n` +
          `  return input * ${at + 2};\n}\n`,
      );
      files.push([`src/${name}/rules-${file}.ts`, functions.join("\n")]);
    }
  }
  for (const [path, content] of files) {
    mkdirSync(dirname(join(workspace, path)), { recursive: true });
    writeFileSync(join(workspace, path), content);
  }
}

/** What exists before a request that is about existing schedules. */
export const SCHEDULES = [
  { name: "Nightly backup", message: "Back up", action: "remind", cron_expr: "0 3 1 1 *" },
  { name: "Water plants", message: "Water the plants", action: "remind", cron_expr: "0 18 2 1 *", enabled: false },
  { name: "周报提醒", message: "写周报", action: "remind", cron_expr: "0 17 3 1 *" },
  { name: "喝水提醒", message: "喝水", action: "remind", cron_expr: "0 10 4 1 *", enabled: false },
];
