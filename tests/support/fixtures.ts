import { test as base, expect, inject, type TestContext } from "vitest";
import { openDb } from "@/lib/db/client";
import type { App } from "./app";
import { TestClock } from "./clock";
import { createDatabase } from "./cluster";
import { InProcessApp, type SharedDatabase } from "./in-process-app";
import { ProcessApp } from "./process-app";
import { Receiver } from "./receiver";
import { ScriptedModel } from "./scripted-model";

export { expect };
export * from "./scripted-model";

const withServers = base.extend<{ model: ScriptedModel; receiver: Receiver }>({
  async model({}, use) {
    const model = await ScriptedModel.start();
    await use(model);
    await model.close();
    expect(model.problems).toEqual([]);
  },

  async receiver({}, use) {
    const receiver = await Receiver.start();
    await use(receiver);
    await receiver.close();
  },
});

async function checkAndClose(app: App, task: TestContext["task"]): Promise<void> {
  try {
    const problems = await app.problems();
    if (problems.length > 0 || task.result?.state === "fail") console.error(`The workers logged:\n${app.lastLogs()}`);
    expect.soft(problems).toEqual([]);
  } finally {
    await app.close();
  }
}

/** The worker runs in this process, on `app.clock` and on a database that is emptied after each test. */
export const test = withServers.extend<{ database: SharedDatabase; app: InProcessApp }>({
  database: [
    async ({}, use) => {
      const { url, drop } = await createDatabase(inject("clusterUrl"));
      const clock = new TestClock();
      const db = openDb(url, clock);
      await use({ url, db, clock });
      await db.$disconnect();
      await drop();
    },
    { scope: "worker" },
  ],

  async app({ database, model, task }, use) {
    const app = new InProcessApp(database, model.env);
    await use(app);
    await checkAndClose(app, task);
  },
});

/** Worker processes and a database of the test's own. A test that harms Postgres itself overrides `databaseUrl`. */
export const processTest = withServers.extend<{ databaseUrl: string; app: ProcessApp }>({
  async databaseUrl({}, use) {
    const database = await createDatabase(inject("clusterUrl"));
    await use(database.url);
    await database.drop();
  },

  async app({ databaseUrl, model, task }, use) {
    const app = new ProcessApp(databaseUrl, inject("bundle"), model.env);
    await use(app);
    await checkAndClose(app, task);
  },
});
