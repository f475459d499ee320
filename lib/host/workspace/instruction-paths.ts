export const AGENTS_FILE = "AGENTS.md";

// Where two files give one name, the earlier folder wins.
export const AGENT_FOLDERS = [".belfry/agents", ".opencode/agents", ".opencode/agent", ".claude/agents"];
export const SKILL_FOLDERS = [".belfry/skills", ".claude/skills"];

/** All that steers later runs, and so could lift an agent's own restrictions. */
export const INSTRUCTION_PATHS = [AGENTS_FILE, ...AGENT_FOLDERS, ...SKILL_FOLDERS];
