import { parseArgs } from "node:util";
import { clip } from "@/lib/domain/text";
import { Instance } from "@/tests/support/instance";
import { attempt, holdTasks } from "./attempt";
import { REQUESTS } from "./requests";
import { writeProject } from "./scene";

const { values } = parseArgs({
  options: { "held-out": { type: "boolean" }, only: { type: "string", default: "" }, window: { type: "string" } },
});
const requests = REQUESTS.filter(
  ({ heldOut, text }) => Boolean(heldOut) === Boolean(values["held-out"]) && new RegExp(values.only).test(text),
);

// The model comes from the environment or `.env`; the data folder is a new one, so nothing of the user's is touched.
const instance = await Instance.create(process.env);
try {
  writeProject(instance.workspace);
  await instance.start();
  const { model } = await instance.api.get<{ model: string | null }>("/status");
  if (!model) throw new Error("Set BELFRY_MODEL, with its key or BELFRY_BASE_URL, to the model to evaluate.");
  // A model on a CPU can take minutes to read its first prompt.
  const window = values.window ? Number(values.window) : null;
  await instance.api.patch("/settings", { model_silence_seconds: 600, context_window: window });
  await holdTasks(instance);

  let passed = 0;
  for (const request of requests) {
    const { fault, calls, reply } = await attempt(instance, request);
    console.log(`${fault ? "FAIL" : "ok  "} ${request.text}`);
    if (!fault) passed++;
    // Showing why a held-out request failed would invite tuning for it.
    if (!fault || request.heldOut) continue;
    console.log(`       ${fault}`);
    for (const call of calls)
      console.log(`       ${call.tool} ${JSON.stringify(call.input)} → ${clip(JSON.stringify(call.output), 200)}`);
    if (reply) console.log(`       ${JSON.stringify(clip(reply, 200))}`);
  }
  const part = values["held-out"] ? "held-out" : "tuning";
  console.log(
    `\n${model}: ${passed} of ${requests.length} ${part} requests (${Math.round((100 * passed) / requests.length)}%)`,
  );
} finally {
  await instance.remove();
}
