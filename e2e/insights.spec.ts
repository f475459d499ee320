import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import type { Insights } from "@/lib/domain/wire/insights";
import type { Task } from "@/lib/domain/wire/task";
import { call, expect, FAULTS, MODEL_ID, steps, test, together } from "./fixtures";

test("the ledger follows real work, flags a type that goes unused, and exports it", async ({
  page,
  api,
  app,
  model,
}) => {
  await api.patch("/settings", { prices: { [MODEL_ID]: { input: 10, cached: 1, output: 100 } } });
  await page.goto("/insights?days=7");
  await expect(page.getByText("Nothing ran in this period")).toBeVisible();

  const delegate = (part: string) =>
    call("task", { subagent_type: "explore", prompt: `Survey ${part}`, description: part });
  model.on("Delegate", steps(together(delegate("=cmd|' /C calc'!A0"), delegate('模块 "甲", 乙')), "Summed up."));
  model.on("Survey", { text: "Found it.", usage: { input: 10_000, cached: 4000, output: 1000 } });
  model.on("Break", FAULTS.badKey);
  await app.replies(await app.say("Delegate twice"));
  await app.ended(await app.task("Break"));

  // Each child costs 6,000 × $10 + 4,000 × $1 + 1,000 × $100 a million; each of the chat's two steps $0.003.
  const main = page.getByRole("main");
  await expect(main).toContainText(/Spend\$0\.33.*Success rate67%.*Adoption rate \(inferred\)100%/);
  await expect(main).toContainText("Adoption is inferred, not measured");
  await expect(page.getByRole("img", { name: "Flagged" })).toHaveCount(0);

  const [child] = await api.all<Task>("/tasks?subagent_type=explore");
  await api.post(`/tasks/${child?.id}/adoption`, { adoption: "redone" });
  await expect(page.getByRole("row", { name: /explore.*Flagged.*50%/ })).toBeVisible();
  await expect(main).toContainText("explore: 1 of 2 results went unused");

  const chart = page.getByRole("slider", { name: "Spend by day" });
  await expect(chart).toHaveAttribute("aria-valuetext", /tasks \$0\.33, chat \$0\.006/);
  await chart.press("ArrowLeft");
  await expect(chart).toHaveAttribute("aria-valuetext", /tasks \$0\.00, chat \$0\.00$/);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export CSV" }).click(),
  ]);
  const file = readFileSync(await download.path());
  expect([...file.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  const rows = parse<Record<string, string>>(file, { bom: true, columns: true });
  expect(rows.map((row) => row.label).sort()).toEqual(["'=cmd|' /C calc'!A0", "Break", '模块 "甲", 乙']);
  expect(rows.find((row) => row.task_id === child?.id)).toMatchObject({
    type: "explore",
    status: "completed",
    adoption: "redone",
    adoption_source: "user",
    input_tokens: "10000",
    cached_tokens: "4000",
    output_tokens: "1000",
    cost_usd: "0.164",
  });
  expect(rows[0]).toMatchObject({ status: "failed", reason: "provider" });
});

test("a schedule's spend with no known price shows in tokens, never as $0", async ({ page, api, app }) => {
  const { id } = await api.post<{ id: string }>("/schedules", {
    name: "Briefing",
    message: "Brief me",
    every_seconds: 3600,
  });
  await app.ended(await api.post<Task>(`/schedules/${id}/run`));

  const insights = await api.get<Insights>("/insights?days=2");
  expect(insights.days.map((day) => day.tasks.cost_usd)).toEqual([0, null]);
  expect(insights.schedules).toMatchObject([
    { id, name: "Briefing", cost_usd: null, unpriced_tokens: 120, completed: 1 },
  ]);
  expect((await api.fetch("/api/v1/insights?days=9999")).status).toBe(400);
  const csv = await (await api.fetch("/api/v1/insights/tasks.csv")).text();
  expect(parse(csv, { columns: true })).toMatchObject([{ schedule: "Briefing", input_tokens: "100", cost_usd: "" }]);

  await page.goto("/insights");
  await expect(page.getByRole("row", { name: /Briefing 120/ })).toBeVisible();
  await expect(page.getByRole("main")).toContainText("120 tokensCost unknown");
  await expect(page.getByRole("main")).not.toContainText("$");
});
