import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cleanEnv } from "@/tests/support/env";
import { Instance } from "@/tests/support/instance";
import { type Model, startModel } from "./model";

export interface Rig {
  instance: Instance;
  model: Model;
}

/** Gives `measure` a new data folder and a model, so that no measurement inherits another's rows or heap. */
export async function withRig(measure: (rig: Rig) => Promise<void>): Promise<void> {
  const model = await startModel();
  const instance = await Instance.create(cleanEnv({ ...model.env, TZ: "UTC" }));
  mkdirSync(instance.workspace);
  writeFileSync(
    join(instance.workspace, "notes.txt"),
    Array.from({ length: 20 }, (_, at) => `Line ${at + 1}\n`).join(""),
  );
  try {
    await measure({ instance, model });
  } finally {
    await instance.remove();
    model.stop();
  }
}
