import type { Db } from "@/lib/db/client";
import { changeConnection, type ConnectionDraft, requireComplete } from "@/lib/domain/connection";
import { invalid, Refusal } from "@/lib/domain/errors";
import type { ModelTarget, Settings } from "@/lib/domain/settings";
import type { McpStatus } from "@/lib/domain/wire/settings";
import type { WorkerAnswers, WorkerCall, WorkerInput } from "@/lib/domain/worker-calls";
import { rememberSecret } from "@/lib/host/secrets";
import { loadSettings } from "@/lib/queries/settings";
import { listModels } from "@/worker/agent/model/probe";
import { sendTest } from "@/worker/delivery/send-test";
import { runModelTest } from "./test-model";

export interface RpcServices {
  db: Db;
  mcp: { status(): McpStatus[] };
}

type Handlers = {
  [Call in WorkerCall]: (input: WorkerInput<Call>, services: RpcServices) => Promise<WorkerAnswers[Call]>;
};

function draftTarget(settings: Settings, { provider, model = "", ...change }: ConnectionDraft): ModelTarget {
  const connection = changeConnection(settings.providers[provider], change);
  requireComplete(provider, connection);
  // A server may echo a wrong key in its error.
  if (connection.apiKey) rememberSecret(connection.apiKey);
  return { id: `${provider}/${model}`, provider, model, ...connection };
}

export const HANDLERS: Handlers = {
  async testModel(draft, { db }) {
    const settings = await loadSettings(db);
    const target = draftTarget(settings, draft);
    if (target.model === "") throw invalid("model", "model.choose");
    return runModelTest(db, target, settings.prices[target.id]);
  },

  async listModels(draft, { db }) {
    const outcome = await listModels(draftTarget(await loadSettings(db), draft));
    if (!outcome.ok) throw new Refusal("unavailable", outcome.words);
    return outcome.models;
  },

  mcpStatus: async (_, { mcp }) => mcp.status(),
  testChannel: (draft, { db }) => sendTest(db, draft),
};
