import { listSchedules } from "@/lib/queries/schedules";
import { call, expect, steps, test, together } from "./support/fixtures";

const cron = (more) => call("create_cron", { message: "Brief me", ...more });
const stored = async (app) => (await listSchedules(app.db, {})).items.reverse();

test("a schedule that is asked for again, however it is spelt, is stored once", async ({ app, model }) => {
  model.script(
    steps(
      together(
        cron({ when: "every weekday at 9am", tz: "Asia/Kolkata" }),
        cron({ cron_expr: "0 9 * * MON-FRI", timezone: "asia/calcutta", message: "brief me!", max_steps: 30 }),
        cron({ cron_expr: "0 10 * * 1-5", tz: "Asia/Kolkata" }),
      ),
      "Done.",
    ),
  );
  await app.replies(await app.say("Brief me"));
  const [first, again] = model.requests[1].results.map((result) => JSON.parse(result));
  expect(again).toMatchObject({ cron_id: first.cron_id, already_exists: true, not_applied: ["max_steps"] });
  expect((await stored(app)).map(({ cron_expr }) => cron_expr)).toEqual(["0 9 * * 1-5", "0 10 * * 1-5"]);
});

test("one prompt for two models is two schedules", async ({ app, model }) => {
  const hourly = (name) => cron({ every_seconds: 3600, model: `openai/${name}` });
  model.script(steps(together(hourly("small"), hourly("large"), hourly("small")), "Done."));
  await app.replies(await app.say("Compare them"));
  expect((await stored(app)).map((schedule) => schedule.model).sort()).toEqual(["openai/large", "openai/small"]);
});

test("a relative time that is asked for again seconds later is one reminder in a conversation", async ({
  app,
  model,
}) => {
  model.script(({ turnStep }) => (turnStep === 1 ? cron({ when: "in 10 minutes", action: "remind" }) : "Done."));
  const chat = await app.say("Remind me in 10 minutes");
  await app.replies(chat);
  app.clock.advance(20_000);
  await app.replies(await app.say("Remind me in 10 minutes", chat));
  expect(await stored(app)).toHaveLength(1);
  await app.replies(await app.say("The same in another conversation"));
  expect(await stored(app)).toHaveLength(2);
});

test("a name that the user gave is kept, whatever the model does with it", async ({ app, model }) => {
  const asked = [
    ["每天早上9点总结新闻，叫做早报。", [cron({ when: "每天早上9点" })]],
    ["Brief me daily at 8, call it Dawn patrol", [cron({ when: "daily at 8am", name: "Daily briefing" })]],
    [
      "Daily at 9 drink water. Daily at 10 stretch, call it Posture.",
      [cron({ when: "daily at 9am", message: "Drink water" }), cron({ when: "daily at 10am", message: "Stretch" })],
    ],
    ["Daily, check the job named nightly", [cron({ when: "daily at 7am", message: "Check nightly", name: "CI" })]],
  ];
  for (const [text, calls] of asked) {
    model.script(steps(together(...calls), "Done."));
    await app.replies(await app.say(text));
  }
  expect((await stored(app)).map(({ name }) => name)).toEqual(["早报", "Dawn patrol", "Drink water", "Posture", "CI"]);
});

test("a call with an unknown argument, or with nothing to change, does nothing and says why", async ({
  app,
  model,
}) => {
  model.script(
    steps(
      cron({ name: "Job", every_seconds: 3600 }),
      together(
        cron({ every_seconds: 7200, max_step: 3 }),
        call("delete_cron", { cron_id: "Job", enabled: false }),
        call("update_cron", { cron_id: "Job", rule: "Every day" }),
        call("update_cron", { cron_id: "Job", next_run: "Tomorrow", enabled: false }),
      ),
      "Done.",
    ),
  );
  await app.replies(await app.say("Go"));
  expect(model.requests[2].lastResults).toEqual([
    expect.stringContaining('"max_step" (nearest: max_steps)'),
    expect.stringContaining('Unknown argument "enabled"'),
    expect.stringContaining("Nothing to change"),
    expect.stringContaining('"enabled":false'),
  ]);
  expect(await stored(app)).toMatchObject([{ name: "Job", enabled: false }]);
});

test("a background task takes steps and a model, and is found by its label after it has ended", async ({
  app,
  model,
}) => {
  const start = (more) => call("start_background_task", { task_description: "Count", label: "Sheep count", ...more });
  model.script(({ prompt, lastUser, turnStep }) => {
    if (prompt === "Count") return "There are 42.";
    if (turnStep > 1) return "Done.";
    if (lastUser === "Start")
      return together(start({ max_steps: 1 }), start({ max_steps: 40, model: "compatible/small" }));
    return lastUser.includes("How many?") ? call("get_task_result", { job_id: "the sheep count task" }) : "Noted.";
  });
  const chat = await app.say("Start");
  await app.cards(1);
  await app.idle();
  await app.replies(await app.say("How many?", chat));
  expect(await app.db.thread.findMany({ where: { kind: "task" } })).toMatchObject([
    { maxSteps: 40, model: "compatible/small" },
  ]);
  const { results } = model.requests.at(-1);
  expect(results[0]).toContain("at least 2 steps");
  expect(results.at(-1)).toContain("There are 42.");
});

test("the same /remind twice is one reminder", async ({ app }) => {
  await app.say("/remind in an hour Stretch!", await app.say("/remind in 60 minutes stretch"));
  expect(await stored(app)).toMatchObject([{ message: "stretch" }]);
});
