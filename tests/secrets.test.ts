import { decideApproval } from "@/lib/commands/approvals";
import { updateSettings } from "@/lib/commands/settings";
import { Prisma } from "@/lib/db/client";
import { call, expect, steps, processTest as test, together } from "./support/fixtures";

test("no secret reaches a log, a model or a stored row", async ({ app, model }) => {
  const [storedKey, envKey] = ["stored-key-93b1f07c5d2e", "env-key-5e8a2c6f0d4b"];
  app.setEnv({ BELFRY_API_KEY: undefined, BELFRY_BASE_URL: undefined, OPENAI_API_KEY: envKey, BELFRY_LOG: "debug" });
  const secrets = [storedKey, envKey, app.token, app.env.BELFRY_SECRET!, new URL(app.databaseUrl).password];
  await app.run(updateSettings, { providers: { compatible: { base_url: model.url, api_key: storedKey } } });

  // The ways a secret really slips out: a .env in the workspace, a look at the environment, a provider that echoes its key.
  app.write(".env.local", secrets.map((secret, at) => `KEY_${at}=${secret}`).join("\n"));
  const looks = [
    call("read", { filePath: ".env.local" }),
    call("grep", { pattern: "KEY_" }),
    call("bash", { command: "env; cat .env.local", unsandboxed: true }),
  ];
  model.script(steps(together(...looks), ({ apiKey }) => ({ status: 401, message: `Incorrect API key: ${apiKey}` })));
  const task = await app.task("Look around");
  const { id } = await app.until(() => app.db.approval.findFirst());
  await app.run(decideApproval, { id, decision: "once" });
  expect(await app.ended(task)).toMatchObject({ status: "failed", reason: "provider" });

  const told = await model.arrived(2);
  expect(told.apiKey).toBe(storedKey);
  expect(told.results.at(-1)).toMatch(/PATH=[\s\S]*KEY_4=/);
  const rows = await Promise.all(
    Object.values(Prisma.ModelName).map((table) => app.db.$queryRawUnsafe(`SELECT t::text FROM "${table}" t`)),
  );
  const places = { log: app.logs(), model: told.raw, database: JSON.stringify(rows) };
  expect(places.log).toContain((await app.runOf(task)).id);
  for (const [place, text] of Object.entries(places)) {
    expect(
      secrets.filter((secret) => text.includes(secret)),
      place,
    ).toEqual([]);
  }
});
