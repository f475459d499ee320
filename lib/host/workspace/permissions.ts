import { z } from "zod";

const Effect = z.enum(["allow", "ask", "deny"]);
type Effect = z.infer<typeof Effect>;

const Names = z.union([
  z.array(z.string()),
  z.string().transform((list) => list.match(/[^\s,，、()]+(\([^)]*\))?/g) ?? []),
]);

/** The fields in which Claude Code and both generations of opencode say what an agent may use. */
export const PermissionFields = z.object({
  tools: z.union([Names, z.record(z.string(), z.union([z.boolean(), z.stringbool()]))]).optional(),
  allowedTools: Names.optional(),
  disallowedTools: Names.optional(),
  permissionMode: z.string().optional(),
  permission: z.union([Effect, z.record(z.string(), z.union([Effect, z.record(z.string(), Effect)]))]).optional(),
  permissions: z.array(z.object({ action: z.string(), resource: z.string().default("*"), effect: Effect })).optional(),
});
type PermissionFields = z.infer<typeof PermissionFields>;

export interface Permissions {
  /** Whether the type may be offered a tool. It only takes away from what the run would have. */
  allows(tool: string): boolean;
  /** Whether every call of it needs approval. False never waives an approval that the tool itself asks for. */
  asks(tool: string): boolean;
}

interface Rule {
  pattern: string;
  effect: Effect;
  /** It covers only some arguments, as `Bash(git log:*)` does. */
  partial?: boolean;
}

/** How a scheduled run reports. They reach nothing but its own schedule, so no type loses them. */
const REPORTING = new Set(["stay_quiet", "remember"]);

/** They start another agent, which would have the tools that this one was refused. */
const DELEGATING = new Set(["task", "start_background_task", "create_cron", "update_cron", "run_cron_now"]);

const ALIASES = new Map([
  ["shell", "bash"],
  ["agent", "task"],
  ["subagent", "task"],
  ["ls", "glob"],
  ["multiedit", "edit"],
  ["patch", "edit"],
]);

export function permissionsOf(fields: PermissionFields): Permissions {
  const rules = rulesOf(fields);
  const narrowed = ["read", "write", "edit", "bash", "webfetch"].some((tool) => judge(rules, tool) !== "allow");
  function effectOf(tool: string): Effect {
    if (REPORTING.has(tool)) return "allow";
    if (!DELEGATING.has(tool)) return judge(rules, tool);
    if (rules.some((rule) => rule.pattern === tool)) return judge(rules, tool);
    return narrowed || judge(rules, "task") !== "allow" ? "deny" : judge(rules, tool);
  }
  return { allows: (tool) => effectOf(tool) !== "deny", asks: (tool) => effectOf(tool) === "ask" };
}

/** The last rule that matches wins. We don't match arguments, so a tool that is only partly allowed asks each time. */
function judge(rules: Rule[], tool: string): Effect {
  // opencode calls an MCP tool server_tool.
  const names = [tool.toLowerCase(), tool.toLowerCase().replace(/^mcp__(.+?)__/, "$1_")];
  return rules
    .filter((rule) => names.some((name) => matches(rule.pattern, name)))
    .reduce<Effect>((effect, rule) => (rule.partial && rule.effect !== effect ? "ask" : rule.effect), "allow");
}

function matches(pattern: string, name: string): boolean {
  const [head = "", ...rest] = pattern.split("*");
  if (rest.length === 0) return name === pattern || name.startsWith(`${pattern}__`);
  const tail = rest.pop() ?? "";
  return name.startsWith(head) && name.endsWith(tail) && rest.every((part) => name.includes(part));
}

function rulesOf(fields: PermissionFields): Rule[] {
  const { tools = fields.allowedTools, permission, permissions, disallowedTools, permissionMode } = fields;
  const byTool = typeof permission === "string" ? { "*": permission } : (permission ?? {});
  return [
    ...(Array.isArray(tools)
      ? only(tools)
      : Object.entries(tools ?? {})
          // `edit` speaks for `write` too, unless that has its own line.
          .toSorted(([a], [b]) => Number(a === "write") - Number(b === "write"))
          .flatMap(([tool, on]) => opencodeRules(tool, "*", on ? "allow" : "deny"))),
    ...Object.entries(byTool).flatMap(([tool, effects]) =>
      Object.entries(typeof effects === "string" ? { "*": effects } : effects).flatMap(([resource, effect]) =>
        opencodeRules(tool, resource, effect),
      ),
    ),
    ...(permissions ?? []).flatMap(({ action, resource, effect }) => opencodeRules(action, resource, effect)),
    ...(disallowedTools ?? []).flatMap((entry) => claudeRules(entry, "deny")),
    ...(permissionMode === "plan" ? ["write", "edit", "bash", "mcp"].flatMap((tool) => claudeRules(tool, "deny")) : []),
  ];
}

function only(entries: string[]): Rule[] {
  return [{ pattern: "*", effect: "deny" }, ...entries.flatMap((entry) => claudeRules(entry, "allow"))];
}

function claudeRules(entry: string, effect: Effect): Rule[] {
  const [tool = "", scope = "*"] = entry.split(/[()]/);
  return [{ pattern: patternFor(tool), effect, partial: scope !== "*" }];
}

function opencodeRules(tool: string, resource: string, effect: Effect): Rule[] {
  const patterns = patternFor(tool) === "edit" ? ["edit", "write"] : [patternFor(tool)];
  return patterns.map((pattern) => ({ pattern, effect, partial: resource !== "*" }));
}

function patternFor(tool: string): string {
  const name = tool.trim().toLowerCase();
  return ALIASES.get(name) ?? name;
}
