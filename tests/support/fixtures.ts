import { test as base, expect, inject } from "vitest";
import { App } from "./app";
import { createDatabase } from "./cluster";
import { ScriptedModel } from "./scripted-model";

export { expect };
export * from "./scripted-model";

interface Fixtures {
  model: ScriptedModel;
  /** A test that harms Postgres itself extends this with a cluster of its own. */
  databaseUrl: string;
  app: App;
}

export const test = base.extend<Fixtures>({
  async model({}, use) {
    const model = await ScriptedModel.start();
    await use(model);
    await model.close();
    expect(model.problems).toEqual([]);
  },

  async databaseUrl({}, use) {
    const database = await createDatabase(inject("clusterUrl"));
    await use(database.url);
    await database.drop();
  },

  async app({ databaseUrl, model, task }, use) {
    const app = new App(databaseUrl, inject("bundle"), model.env);
    await use(app);
    try {
      const problems = await app.problems();
      if (problems.length > 0 || task.result?.state === "fail") console.error(`The workers logged:\n${app.lastLogs()}`);
      expect.soft(problems).toEqual([]);
    } finally {
      await app.close();
    }
  },
});
