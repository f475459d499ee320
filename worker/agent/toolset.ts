import { z } from "zod";
import { SCHEDULE_TOOLS, TASK_TOOLS } from "@/lib/commands/agent-tools";
import type { CommandTool } from "@/lib/commands/tools/command-tool";
import type { ThreadRow } from "@/lib/db/client";
import { NO_CHANNEL } from "@/lib/domain/channel/kinds";
import type { Settings } from "@/lib/domain/settings";
import { clip } from "@/lib/domain/text";
import type { ToolResult } from "@/lib/domain/transcript";
import type { AgentType } from "@/lib/host/workspace/agent-types";
import { remember } from "@/worker/tools/remember";
import { stayQuiet } from "@/worker/tools/stay-quiet";
import { task } from "@/worker/tools/task";
import { todowrite } from "@/worker/tools/todowrite";
import type { WorkTool } from "@/worker/tools/tool";
import { WORK_TOOLS } from "@/worker/tools/work-tools";
import type { ToolSpec } from "./model-call";

export type Tool = WorkTool | CommandTool<unknown, ToolResult | null>;

export interface Offer {
  settings: Settings;
  channels: string[];
  types: AgentType[];
  mcpTools: WorkTool[];
}

export function isFiring(thread: ThreadRow): boolean {
  return thread.scheduleId !== null && thread.parentId === null;
}

/** A firing stands where a chat does: at the top, with its subagents below it. */
function mayDelegate(thread: ThreadRow, settings: Settings): boolean {
  return thread.depth - (thread.scheduleId ? 1 : 0) < settings.delegationDepth;
}

/** What a thread may call. The runner refuses anything else, so this is enforced and not just declared. */
export function toolsFor(thread: ThreadRow, type: AgentType | null, { settings, mcpTools }: Offer): Tool[] {
  const tools: Tool[] = [
    // Small models favour the tools that they read last.
    todowrite,
    ...WORK_TOOLS.filter((tool) => tool.available?.(settings) ?? true),
    ...(mayDelegate(thread, settings) ? [task, ...TASK_TOOLS] : []),
    ...(thread.scheduleId ? [] : SCHEDULE_TOOLS),
    ...(isFiring(thread) ? [stayQuiet, remember] : []),
    ...mcpTools,
  ];
  return type ? tools.filter((tool) => type.allows(tool.name)) : tools;
}

type Properties = Record<string, Record<string, unknown>>;

/** The runner checks these itself and explains a breach; in every prompt they would only cost tokens. */
const UNSAID = [
  "$schema",
  "additionalProperties",
  "minLength",
  "maxLength",
  "maxItems",
  "minimum",
  "maximum",
  "pattern",
];

const converted = new WeakMap<Tool, Record<string, unknown>>();

function parametersOf(tool: Tool): Record<string, unknown> {
  const known = ("parameters" in tool && tool.parameters) || converted.get(tool);
  if (known) return known;
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(tool.schema, {
    io: "input",
    override: ({ jsonSchema }) => UNSAID.forEach((key) => delete jsonSchema[key]),
  });
  converted.set(tool, parameters);
  return parameters;
}

/** Fills in the choices that depend on this installation. */
function tailor(name: string, properties: Properties, { types, channels }: Offer): Properties {
  const { channels: channelsField, ...tailored } = properties;
  if (channelsField && channels.length > 0) {
    tailored.channels = { ...channelsField, items: { type: "string", enum: [...channels, NO_CHANNEL] } };
  }
  if (tailored.subagent_type) tailored.subagent_type = { type: "string", enum: types.map((type) => type.name) };
  if (name !== "update_cron") return tailored;
  // create_cron explains these.
  const bare = ([key, { description, ...field }]: [string, Properties[string]]): [string, Properties[string]] => [
    key,
    key === "cron_id" || key === "clear" ? { ...field, description } : field,
  ];
  return Object.fromEntries(Object.entries(tailored).map(bare));
}

export function specOf(tool: Tool, offer: Offer): ToolSpec {
  const { name, description } = tool;
  const parameters = parametersOf(tool);
  if ("run" in tool) return { name, description, parameters };
  const types = offer.types.map((type) => `- ${type.name}: ${clip(type.description, 400)}`);
  return {
    name,
    description: name === task.name ? `${description}\nTypes:\n${types.join("\n")}` : description,
    parameters: { ...parameters, properties: tailor(name, parameters.properties as Properties, offer) },
  };
}
