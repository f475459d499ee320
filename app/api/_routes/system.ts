import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { route } from "@/app/_http/route";
import type { Tx } from "@/lib/db/client";
import { isOutage } from "@/lib/db/errors";
import { liveWorkers } from "@/lib/db/workers";
import { AgentTypes, Status, Worker } from "@/lib/domain/wire/overview";
import { pageSchema } from "@/lib/domain/wire/page";
import { loadAgentTypes } from "@/lib/host/workspace/agent-types";
import { instructionProblems } from "@/lib/host/workspace/instructions";
import { getStatus, listWorkers } from "@/lib/queries/overview";
import { loadSettings } from "@/lib/queries/settings";
import { Nothing } from "./inputs";

/** A database that hangs must read as down before the prober's own patience ends. */
const HEALTH_WAIT_MS = 3000;

async function countWorkers(tx: Tx): Promise<number | null> {
  try {
    return (await liveWorkers(tx)).length;
  } catch (error) {
    if (isOutage(error)) return null;
    throw error;
  }
}

async function health(tx: Tx): Promise<Response> {
  const tooSlow = sleep(HEALTH_WAIT_MS, null, { ref: false });
  const workers = await Promise.race([countWorkers(tx), tooSlow]);
  const ok = Boolean(workers);
  return Response.json({ ok, database: workers !== null, workers: workers ?? 0 }, { status: ok ? 200 : 503 });
}

async function agentTypes(tx: Tx): Promise<AgentTypes> {
  const { workspace } = await loadSettings(tx);
  const { types, problems } = await loadAgentTypes(workspace);
  const items = types.map(({ name, description, model, maxSteps, file }) => ({
    name,
    description,
    model,
    max_steps: maxSteps,
    file,
  }));
  return { items, next_cursor: null, problems: [...problems, ...(await instructionProblems(workspace))] };
}

export const SYSTEM_ROUTES = [
  route("GET /health", {
    scope: "public",
    summary: "200 once the database answers and a worker is alive, else 503 with the same body",
    input: Nothing,
    output: z.object({ ok: z.boolean(), database: z.boolean(), workers: z.number() }),
    run: health,
  }),
  route("GET /v1/status", {
    scope: "read",
    summary: "Get the app's state at a glance",
    input: Nothing,
    output: Status,
    run: getStatus,
  }),
  route("GET /v1/workers", {
    scope: "read",
    summary: "List the live workers",
    input: Nothing,
    output: pageSchema(Worker),
    run: listWorkers,
  }),
  route("GET /v1/agent-types", {
    scope: "read",
    summary: "List the subagent types",
    input: Nothing,
    output: AgentTypes,
    run: agentTypes,
  }),
];
