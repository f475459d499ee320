import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { tryPort } from "@/cli/ports";
import { birthOf, outputOf, signal } from "@/cli/processes";
import type { Task } from "@/lib/domain/wire/task";
import { Api } from "@/tests/support/api";
import { cleanEnv, type Env } from "@/tests/support/env";
import { call, latch, ScriptedModel, steps } from "@/tests/support/scripted-model";
import { belfry, newHome } from "./belfry-command";

test.slow();

const started: ReturnType<typeof belfry>[] = [];
test.afterEach(() => Promise.all(started.splice(0).map((command) => command.kill("SIGTERM") && command)));

async function launch(env: Env) {
  const command = belfry(env);
  started.push(command);
  let output = "";
  const link = await new Promise<string>((resolve, reject) => {
    command.all.on("data", (text) => {
      const found = /http\S+token=\S+(?=\n)/.exec((output += text));
      if (found) resolve(found[0]);
    });
    void command.then(() => reject(new Error(`It ended:\n${output}`)));
  });
  return { command, pid: command.pid as number, link };
}

function childrenOf(parent: number, pattern = /./): number[] {
  return (outputOf("ps", "-A", "-ww", "-o", "pid=,ppid=,args=") ?? "")
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, ppid, ...args]) => Number(ppid) === parent && pattern.test(args.join(" ")))
    .map(([pid]) => Number(pid));
}

function descendantsOf(parent: number): number[] {
  return childrenOf(parent).flatMap((pid) => [pid, ...descendantsOf(pid)]);
}

const alive = (pids: number[]) => pids.filter((pid) => birthOf(pid) !== null);

test("one command runs everything, mends what is killed, and Ctrl-C leaves nothing", async ({ page }) => {
  const home = newHome();
  const port = await tryPort(0, "127.0.0.1");
  writeFileSync(join(home, ".env"), `PORT=${port}\n`);
  const env = cleanEnv({ BELFRY_HOME: home });
  const { command, pid, link } = await launch(env);
  const token = readFileSync(join(home, "token"), "utf8").trim();
  const api = new Api(`http://127.0.0.1:${port}`, token);

  await test.step("the printed link signs in, and the keys are private", async () => {
    expect(link).toBe(`${api.origin}/?token=${token}`);
    expect((await belfry(env, ["link"])).stdout).toBe(link);
    await page.goto(link);
    await expect(page).toHaveURL(`${api.origin}/`);
    await page.close();
    for (const file of ["token", "secret"]) expect(statSync(join(home, file)).mode & 0o777).toBe(0o600);
  });

  await test.step("a second start is refused, even on another port", async () => {
    const second = await belfry({ ...env, PORT: String(await tryPort(0, "127.0.0.1")) });
    expect(second.exitCode).toBe(1);
    expect(second.stderr.split("\n").at(-1)).toContain(`already running on ${home} (pid ${pid}, ${api.origin})`);
  });

  await test.step("`belfry worker` joins the private database", async () => {
    const worker = belfry(env, ["worker"]);
    started.push(worker);
    await expect.poll(() => api.all("/workers")).toContainEqual(expect.objectContaining({ pid: worker.pid }));
    worker.kill("SIGTERM");
    expect((await worker).exitCode).toBe(0);
  });

  await test.step("the worker, the web and Postgres each come back", async () => {
    for (const pattern of [/worker\.js/, /web\.js/, /postgres/]) {
      const victims = childrenOf(pid, pattern);
      expect(victims).toHaveLength(1);
      signal(victims[0] as number, "SIGKILL");
      await expect.poll(() => childrenOf(pid, pattern).filter((child) => child !== victims[0])).toHaveLength(1);
    }
    await expect(() =>
      api.post("/schedules", { name: "Tea", message: "Tea", action: "remind", every_seconds: 1 }),
    ).toPass();
    await expect.poll(() => api.all("/notifications")).toContainEqual(expect.objectContaining({ body: "Tea" }));
  });

  const processes = descendantsOf(pid);
  // As a terminal sends it, and then again as npm passes it on.
  signal(-pid, "SIGINT");
  signal(pid, "SIGINT");
  expect((await command).exitCode).toBe(0);
  expect(alive(processes)).toEqual([]);
});

test("after the launcher is killed, the next start carries its task on", async () => {
  const model = await ScriptedModel.start();
  const hold = latch();
  model.script(steps(call("glob", { pattern: "*" }), { text: [hold, "Carried on."] }));
  const port = await tryPort(0, "127.0.0.1");
  const env = cleanEnv({ ...model.env, BELFRY_HOME: newHome(), PORT: String(port), BELFRY_TOKEN: "a-chosen-token" });
  const api = new Api(`http://127.0.0.1:${port}`, "a-chosen-token");
  const first = await launch(env);
  const task = await api.post<Task>("/tasks", { task_description: "Look around" });
  await hold.reached(1);

  const processes = descendantsOf(first.pid);
  // Frozen, Postgres can't leave with its parent, as it never does on a machine without setpriv.
  signal(childrenOf(first.pid, /postgres/)[0] as number, "SIGSTOP");
  signal(first.pid, "SIGKILL");
  await launch(env);
  hold.open();

  await expect.poll(() => api.get(`/tasks/${task.id}`)).toMatchObject({ status: "completed", result: "Carried on." });
  expect(model.seen((request) => request.step === 1)).toHaveLength(1);
  await expect.poll(() => alive(processes)).toEqual([]);
  await model.close();
});

test("what stops a start is said in one line", async () => {
  const home = newHome();
  const holder = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(holder, "listening");
  const taken = (holder.address() as AddressInfo).port;
  const free = String(await tryPort(0, "127.0.0.1"));
  const cases: [Env, string[], number, RegExp][] = [
    [{ PORT: String(taken) }, [], 1, new RegExp(`^Port ${taken} is already in use`)],
    [{ PORT: "eighty" }, [], 2, /^PORT must be a whole number from 1 to 65535, not "eighty"/],
    [{ BELFRY_WORKSPACE: join(home, "missing") }, [], 2, /^BELFRY_WORKSPACE must be a folder that exists/],
    [{ DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${taken}/x` }, [], 3, /^Can't connect to Postgres (?!.*hunter2)/],
    [{}, ["worker"], 3, /needs a database: set DATABASE_URL/],
  ];
  for (const [given, args, exitCode, line] of cases) {
    const result = await belfry(cleanEnv({ BELFRY_HOME: home, PORT: free, ...given }), args);
    expect([result.all.split("\n"), result.exitCode]).toEqual([[expect.stringMatching(line)], exitCode]);
  }
  holder.close();
  const chinese = await belfry(cleanEnv({ BELFRY_HOME: home, PORT: "0" }), [], { locale: "zh_CN.UTF-8" });
  expect(chinese.all).toBe('PORT 必须是 1 到 65535 之间的整数，而不是 "0"。');
});
