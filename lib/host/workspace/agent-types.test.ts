import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import type { ToolDeclaration } from "@/lib/domain/tool-effects";
import { workBench } from "@/tests/support/work-bench";
import { type AgentType, loadAgentTypes } from "./agent-types";

const DECLARED = Object.entries({
  read: "read_files",
  grep: "read_files",
  write: "write_files",
  edit: "write_files",
  bash: "run",
  webfetch: "network",
  task: "delegate",
  start_background_task: "delegate",
  create_cron: "delegate",
  mcp__db__query: "run",
} as const).map(([name, effect]): ToolDeclaration => ({ name, effects: [effect] }));
const TOOLS = DECLARED.map(({ name }) => name);

/** What a type may use, with ? after what must be approved. */
const powers = (type: AgentType) =>
  DECLARED.filter(type.allows)
    .map((tool) => tool.name + (type.asks(tool) ? "?" : ""))
    .join(" ");

async function load(text: string | Buffer, file = ".belfry/agents/scout.md") {
  const { types, problems } = await loadAgentTypes(workBench({ [file]: text }).workspace);
  return { type: types[3]!, problem: problems[0]?.words.en };
}

const withFields = (fields: string) => load(`---\ndescription: Scouts\n${fields}\n---\nLook around.`);

test("the built-in types: explore can neither change anything nor have another agent do it", async () => {
  const { types, problems } = await loadAgentTypes(workBench().workspace);
  expect(Object.fromEntries(types.map((type) => [type.name, powers(type)]))).toEqual({
    general: TOOLS.join(" "),
    explore: "read grep webfetch",
    "task-runner": "read grep write edit bash webfetch mcp__db__query",
  });
  expect(types.every((type) => type.allows({ name: "remember", effects: ["report"] }))).toBe(true);
  expect(problems).toEqual([]);
});

test.each([
  ["tools: Read, Grep, NotebookEdit", "read grep"],
  ["tools: [Read, mcp__db]", "read mcp__db__query"],
  ["tools: Read Bash(git log:*, git diff:*)", "read bash?"],
  ["tools: Read, Agent", "read task"],
  ["Tools：Read，Grep", "read grep"],
  ["allowed-tools:\u00a0Read", "read"],
  ["tools: []", ""],
  ["tools:", TOOLS.join(" ")],
  ["disallowedTools: Write, Edit, mcp__db__*", "read grep bash webfetch"],
  ["disallowedTools: Task", "read grep write edit bash webfetch mcp__db__query"],
  ["permissionMode: plan", "read grep webfetch"],
  ["permissionMode: bypassPermissions\ntools: Read", "read"],
  ["tools: {edit: false, db_*: false}", "read grep bash webfetch"],
  ["tools: {write: true, edit: false, bash: false}", "read grep write webfetch mcp__db__query"],
  ['permission: {"*": deny, read: allow, webfetch: ask}', "read webfetch?"],
  ['permission: {edit: deny, bash: {"*": allow, "git push*": deny}}', "read grep bash? webfetch mcp__db__query"],
  [
    'permissions: [{action: edit, resource: "*", effect: deny}, {action: shell, effect: deny}]',
    "read grep webfetch mcp__db__query",
  ],
])("%j gives: %s", async (fields, expected) => {
  expect(powers((await withFields(fields)).type)).toBe(expected);
});

test.each(["permissionMode: plan", "permission: {edit: deny}"])(
  "%j refuses a tool of any name that writes files",
  async (fields) => {
    const { type } = await withFields(fields);
    expect(type.allows({ name: "move", effects: ["write_files"] })).toBe(false);
    expect(type.allows({ name: "count", effects: ["read_files"] })).toBe(true);
  },
);

test.each([
  ["inherit", null],
  ["Sonnet", null],
  ["claude-sonnet-4-5", "anthropic/claude-sonnet-4-5"],
  ["openai/gpt-5#high", "openai/gpt-5"],
])("the model %s is %s", async (written, model) => {
  expect(await withFields(`model: ${written}`)).toMatchObject({ type: { model }, problem: undefined });
});

test("a model of an unknown provider is reported, and the type still loads", async () => {
  expect(await withFields("model: acme/big")).toMatchObject({
    type: { model: null },
    problem: expect.stringContaining("default model"),
  });
});

test("a file reads the same however it was saved", async () => {
  const text =
    "---\ndescription: Use it when: bug #4 shows\nmaxTurns: 7\ntemperature: 0\ntools: Read\n---\nOne.\nTwo.\n";
  for (const saved of [
    text,
    `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    `\n${text.replaceAll("\n", "  \n").replace("One.  ", "One.")}`,
  ]) {
    const { type } = await load(saved, ".claude/agents/scout.md");
    expect(type).toMatchObject({
      name: "scout",
      description: "Use it when: bug #4 shows",
      prompt: "One.\nTwo.",
      maxSteps: 7,
      temperature: 0,
    });
    expect(powers(type)).toBe("read");
  }
});

test.each([
  ["No fields at all", "must start with"],
  ["---js\n{ description: process.exit(1) }\n---\n", "must start with"],
  ["---\ndescription: a\ntools: [Read\nmodel: x\n---\n", "Line 4 isn't valid YAML"],
  ["---\nname: a\n---\n", '"description" is missing'],
  ["---\ndescription: a\npermission: {bash: never}\n---\n", '"permission"'],
  ["---\ndescription: a\nname: Explore\n---\n", "taken by a built-in type"],
  [Buffer.from("---\ndescription: café\n---\n", "latin1"), "Save it as UTF-8"],
])("the broken file %j is reported", async (text, cause) => {
  expect(await load(text)).toEqual({ type: undefined, problem: expect.stringContaining(cause) });
});

test("every folder is read, ours first, and one bad file stops no other", async () => {
  const agent = (extra = "") => `---\ndescription: d\n${extra}\n---\nPrompt`;
  const { workspace, base } = workBench({
    ".belfry/agents/broken.md": "---\n",
    ".belfry/agents/README.md": "About these",
    ".belfry/agents/twin.md": agent(),
    ".claude/agents/twin.md": agent(),
    ".opencode/agent/old.md": agent(),
    ".opencode/agents/team/审查.md": agent(),
    ".opencode/agents/off.md": agent("disable: true"),
    ".opencode/agents/main.md": agent("mode: primary"),
  });
  symlinkSync(`${base}/home/token`, `${workspace}/.claude/agents/link.md`);
  const { types, problems } = await loadAgentTypes(workspace);
  expect(types.slice(3).map((type) => type.name)).toEqual(["twin", "team/审查", "old"]);
  expect(problems.map((problem) => problem.file)).toEqual([
    ".belfry/agents/broken.md",
    ".claude/agents/link.md",
    ".claude/agents/twin.md",
  ]);
});
