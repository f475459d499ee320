import { z } from "zod";
import { hasEffect, hasOnlyEffects, type ToolDeclaration, type ToolEffect } from "@/lib/domain/tool-effects";

const Verdict = z.enum(["allow", "ask", "deny"]);
type Verdict = z.infer<typeof Verdict>;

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
  permission: z.union([Verdict, z.record(z.string(), z.union([Verdict, z.record(z.string(), Verdict)]))]).optional(),
  permissions: z.array(z.object({ action: z.string(), resource: z.string().default("*"), effect: Verdict })).optional(),
});
type PermissionFields = z.infer<typeof PermissionFields>;

export interface Permissions {
  /** Whether the type may be offered a tool. It only takes away from what the run would have. */
  allows(tool: ToolDeclaration): boolean;
  /** Whether every call of it needs approval. False never waives an approval that the tool itself asks for. */
  asks(tool: ToolDeclaration): boolean;
}

interface Rule {
  /** The tools that it covers: by a pattern of names, or by what they do. */
  covers: string | ToolEffect[];
  verdict: Verdict;
  /** It covers only some arguments, as `Bash(git log:*)` does. */
  partial?: boolean;
}

/** The names by which agent files give or take each kind of access. A type that lacks one of them is restricted. */
const BASIC_ACCESS: ToolDeclaration[] = [
  { name: "read", effects: ["read_files"] },
  { name: "write", effects: ["write_files"] },
  { name: "edit", effects: ["write_files"] },
  { name: "bash", effects: ["run"] },
  { name: "webfetch", effects: ["network"] },
  { name: "task", effects: ["delegate"] },
];

const PLAN_MODE: Rule = { covers: ["write_files", "run"], verdict: "deny" };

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
  const restricted = BASIC_ACCESS.some((tool) => applyRules(rules, tool) !== "allow");
  function verdictOn(tool: ToolDeclaration): Verdict {
    if (hasOnlyEffects(tool, "report", "ask")) return "allow";
    // Another agent would have the tools that this one was refused, so a restricted type must name each way to start one.
    if (restricted && hasEffect(tool, "delegate") && !rules.some((rule) => rule.covers === tool.name)) return "deny";
    return applyRules(rules, tool);
  }
  return { allows: (tool) => verdictOn(tool) !== "deny", asks: (tool) => verdictOn(tool) === "ask" };
}

/** For a type that is defined by what it may do, so that a new tool reaches it without being named. */
export function limitedTo(effects: ToolEffect[], fields: PermissionFields = {}): Permissions {
  const { allows, asks } = permissionsOf(fields);
  return { allows: (tool) => hasOnlyEffects(tool, ...effects, "report", "ask") && allows(tool), asks };
}

/** The last rule that matches wins. We don't match arguments, so a tool that is only partly allowed asks each time. */
function applyRules(rules: Rule[], tool: ToolDeclaration): Verdict {
  // opencode calls an MCP tool server_tool.
  const names = [tool.name.toLowerCase(), tool.name.toLowerCase().replace(/^mcp__(.+?)__/, "$1_")];
  return rules
    .filter(({ covers }) =>
      typeof covers === "string" ? names.some((name) => matches(covers, name)) : hasEffect(tool, ...covers),
    )
    .reduce<Verdict>((verdict, rule) => (rule.partial && rule.verdict !== verdict ? "ask" : rule.verdict), "allow");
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
          // `edit` covers `write` too, unless that has its own line.
          .toSorted(([a], [b]) => Number(a === "write") - Number(b === "write"))
          .map(([tool, on]) => opencodeRule(tool, "*", on ? "allow" : "deny"))),
    ...Object.entries(byTool).flatMap(([tool, verdicts]) =>
      Object.entries(typeof verdicts === "string" ? { "*": verdicts } : verdicts).map(([resource, verdict]) =>
        opencodeRule(tool, resource, verdict),
      ),
    ),
    ...(permissions ?? []).map(({ action, resource, effect }) => opencodeRule(action, resource, effect)),
    ...(disallowedTools ?? []).map((entry) => claudeRule(entry, "deny")),
    ...(permissionMode === "plan" ? [PLAN_MODE] : []),
  ];
}

function only(entries: string[]): Rule[] {
  return [{ covers: "*", verdict: "deny" }, ...entries.map((entry) => claudeRule(entry, "allow"))];
}

function claudeRule(entry: string, verdict: Verdict): Rule {
  const [tool = "", scope = "*"] = entry.split(/[()]/);
  return { covers: patternFor(tool), verdict, partial: scope !== "*" };
}

/** In opencode, `edit` stands for every tool that writes files. */
function opencodeRule(tool: string, resource: string, verdict: Verdict): Rule {
  const pattern = patternFor(tool);
  return { covers: pattern === "edit" ? ["write_files"] : pattern, verdict, partial: resource !== "*" };
}

function patternFor(tool: string): string {
  const name = tool.trim().toLowerCase();
  return ALIASES.get(name) ?? name;
}
