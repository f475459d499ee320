import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { PrismaPg } from "@prisma/adapter-pg";
import { jsonSchema, type ModelMessage, streamText } from "ai";
import { Logger, run } from "graphile-worker";
import { PrismaClient } from "@/lib/db/generated/client";
import { newId } from "@/lib/domain/ids";
import type { Order } from "./baseline";
import type { Shape } from "./model";

// The floor: a queue, the same model calls and two small transactions a step, with none of Belfry's guarantees.

const { DATABASE_URL: connectionString, BELFRY_BASE_URL: baseURL = "", BELFRY_WORKSPACE: workspace = "" } = process.env;
const prisma = new PrismaClient({ adapter: new PrismaPg({ connectionString }) });
const model = createOpenAICompatible({ name: "compatible", baseURL, includeUsage: true })("scripted");
const shape = JSON.parse(process.env.SHAPE ?? "") as Shape;
const tools = Object.fromEntries(
  shape.tools.map(({ name, description, parameters }) => [name, { description, inputSchema: jsonSchema(parameters) }]),
);

async function agent(prompt: string): Promise<void> {
  const messages: ModelMessage[] = [{ role: "user", content: prompt }];
  const options = { maxWait: 30_000 };
  for (;;) {
    const where = { key: newId() };
    await prisma.$transaction(async (tx) => {
      await tx.seenRequest.findUnique({ where });
      await tx.seenRequest.create({ data: { ...where, fingerprint: "", response: "" } });
    }, options);
    const result = streamText({ model, system: shape.system, messages, tools, maxRetries: 0 });
    const [reply, [call]] = await Promise.all([result.response, result.toolCalls]);
    const value = call ? (await readFile(join(workspace, "notes.txt"), "utf8")).slice(0, 100) : "";
    await prisma.$transaction(async (tx) => {
      await tx.seenRequest.findUnique({ where });
      await tx.seenRequest.update({ where, data: { response: JSON.stringify([reply.messages, value]) } });
    }, options);
    if (!call) return;
    const { toolCallId, toolName } = call;
    messages.push(...reply.messages, {
      role: "tool",
      content: [{ type: "tool-result", toolCallId, toolName, output: { type: "text", value } }],
    });
  }
}

await run({
  connectionString,
  concurrency: 50,
  logger: new Logger(() => () => undefined),
  preset: { worker: { localQueue: { size: 51 } } },
  taskList: { agent: (prompt) => agent(prompt as string) },
});

process.on("message", ({ dueAt, prompts }: Order) => {
  const enqueue = (): Promise<void> =>
    prisma.$transaction(async (tx) => {
      await tx.$executeRaw`SELECT graphile_worker.add_job('agent', to_json(prompt)) FROM unnest(${prompts}::text[]) prompt`;
    });
  setTimeout(() => void enqueue(), dueAt - Date.now());
});
process.on("disconnect", () => process.exit());
process.send?.("ready");
