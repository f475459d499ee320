import { attempts, FAULTS, type ScriptedModel } from "@/tests/support/scripted-model";
import type { Stack } from "./harm";

const ROUNDS = 5;

/** Times a takeover while nothing else is wrong: from the signal until the interrupted step is at the model again. */
export async function timeTakeovers(
  { app, workers }: Stack,
  model: ScriptedModel,

  how: "kill" | "terminate",
): Promise<number[]> {
  const times = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const name = `drill ${how} ${round}`;
    model.on(name, attempts(FAULTS.silent, "Resumed."));
    const task = await app.task(name);
    await model.arrived(1, name);
    const { workerId } = await app.runOf(task);
    const { pid } = await app.db.worker.findUniqueOrThrow({ where: { id: workerId ?? "" } });
    const place = workers.findIndex((worker) => worker.pid === pid);

    const signalledAt = Date.now();
    await workers[place]?.[how]();
    times.push((await model.arrived(2, name)).arrivedAt - signalledAt);
    workers[place] = await app.startWorker();
  }
  return times.toSorted((a, b) => a - b);
}
