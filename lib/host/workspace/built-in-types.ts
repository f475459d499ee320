import type { AgentType } from "./agent-file";
import { limitedTo, permissionsOf } from "./permissions";

const DEFAULTS = { model: null, maxSteps: null, temperature: null, file: null };

export const BUILT_IN_TYPES: AgentType[] = [
  {
    name: "general",
    description: "Research and changes that take several steps. Has every tool.",
    prompt:
      "You carry out one task from start to finish. Use tools only where the task needs them, and look before you " +
      "change anything. End with the result itself, complete enough to stand alone, and say plainly what you " +
      "could not do or confirm.",
    ...permissionsOf({}),
    ...DEFAULTS,
  },
  {
    name: "explore",
    description: "Finds and reads things in the workspace and on the web. Can't change anything.",
    prompt:
      "You find things out and change nothing. Search widely first, with several calls at once, then read only " +
      "what matters. End with the answer, giving the file and line or the address behind each finding, and say " +
      "where you looked in vain.",
    ...limitedTo(["read_files", "network"]),
    ...DEFAULTS,
  },
  {
    name: "task-runner",
    description: "Carries out given steps and commands, then checks the result.",
    prompt:
      "You carry out the steps you are given, in order, and nothing besides. Check that each worked before you " +
      "go on: read the exit code, the output or the file. If a step fails and the fix isn't obvious, stop. End " +
      "with what you ran, how you checked it, and whether it succeeded, quoting any error.",
    ...limitedTo(["read_files", "write_files", "run", "network", "plan"], { disallowedTools: ["websearch"] }),
    ...DEFAULTS,
  },
];
