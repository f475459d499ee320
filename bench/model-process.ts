import { setTimeout as sleep } from "node:timers/promises";
import { call, ScriptedModel } from "@/tests/support/scripted-model";
import type { Arrival, Work } from "./model";

const model = await ScriptedModel.start({ record: false });
model.script(async (request) => {
  const { tag, steps = 1, replyMs = 0 } = JSON.parse(request.prompt) as Work;
  const { step, arrivedAt: at, bytes, system, body } = request;
  const shape = tag === "shape" ? { system, tools: (body.tools ?? []).map((tool) => tool.function) } : undefined;
  process.send?.({ tag, step, at, bytes, shape } satisfies Arrival);
  if (replyMs > 0) await sleep(replyMs);
  return step < steps ? call("read", { filePath: "notes.txt", offset: step, limit: 5 }) : "Done.";
});
process.send?.(model.env);
process.on("disconnect", () => process.exit());
