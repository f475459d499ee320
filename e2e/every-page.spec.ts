import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import type { Schedule } from "@/lib/domain/wire/schedule";
import type { Task } from "@/lib/domain/wire/task";
import type { Api } from "@/tests/support/api";
import type { App } from "@/tests/support/app";
import { demoScript } from "@/tests/support/demo-model";
import { MESSAGES, PHONE, settle, type Sights, tour } from "@/tests/support/tour";
import { expect, MODEL_ID, type ScriptedModel, test } from "./fixtures";

// A console error, which includes a failed hydration and a missing message, fails any test through the fixtures.

/** Something of every kind that pages draw. It is all in Chinese, so any English on a page is Belfry's own. */
async function seed(app: App, api: Api, model: ScriptedModel, sitePort: number): Promise<Sights> {
  model.script((request) => {
    const reply = demoScript(request);
    if (typeof reply === "string") return reply;
    return "status" in reply ? { ...reply, message: "密钥无效" } : { ...reply, paceMs: 0 };
  });
  app.write("README.md", "# 果园\n\nTODO\n");
  await api.patch("/settings", { prices: { [MODEL_ID]: { input: 3, output: 15 } } });
  const config = { server: `http://127.0.0.1:${sitePort}`, topic: "orchard" };
  await api.post("/channels", { name: "手机", kind: "ntfy", config });

  const chat = await app.say("给我看一段代码");
  for (const text of ["在后台分析项目，并且每天给我一份简报", "读一个不存在的文件", "/remind 明天9点 给银行打电话"]) {
    await app.idle();
    await app.say(text, chat);
  }
  const name = "一个名字很长很长的定时任务，用来检查窄屏上的换行与截断是否正常";
  const schedule = await api.post<Schedule>("/schedules", { name, message: "并行调研", cron_expr: "0 9 1 1 *" });
  await api.post(`/schedules/${schedule.id}/trigger`);
  const task = await api.post<Task>(`/schedules/${schedule.id}/run`);
  const failed = await app.task("故意失败");
  await app.idle();
  await app.runOf(await app.task("需要审批"), { reason: "approval" });
  return { chat: chat.id, task: task.id, failedTask: failed.id, schedule: schedule.id };
}

/** Slow rules whose findings are only ever minor or moderate. */
const MILD_RULES = { region: { enabled: false }, "landmark-unique": { enabled: false } };

async function seriousFindings(page: Page): Promise<string[]> {
  // The builder would send axe's megabyte of source again for each look at the same document.
  const axeSource = (await page.evaluate(() => "axe" in window)) ? "void 0" : undefined;
  const axe = new AxeBuilder({ page, axeSource })
    .setLegacyMode()
    .options({ resultTypes: ["violations"], rules: MILD_RULES });
  return (await axe.analyze()).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)}`));
}

/** Code and Markdown tables scroll by design; nothing else may. */
async function sidewaysOnPhone(page: Page): Promise<string[]> {
  await page.setViewportSize(PHONE);
  await settle(page);
  return page.evaluate(() =>
    [...document.querySelectorAll("html, body *:not(pre, textarea, .markdown *)")]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .filter((box) => box.matches("html, main") || /auto|scroll/.test(getComputedStyle(box).overflowX))
      .map((box) => `${box.scrollWidth} px wide: ${box.outerHTML.slice(0, 200)}`),
  );
}

function leaves(messages: object): string[] {
  return Object.values(messages).flatMap((value) => (typeof value === "string" ? value : leaves(value)));
}

/** Texts and labels that are an English message, or hold an English phrase that no Chinese message has. */
async function englishOn(page: Page): Promise<string[]> {
  const texts = await page.evaluate(() =>
    [...document.querySelectorAll("body *:not(script, style, pre, pre *, code, .font-mono)")].flatMap((element) => [
      ...[...element.childNodes].map((node) => (node instanceof Text ? node.data.trim() : "")),
      ...["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name) ?? ""),
    ]),
  );
  const english = new Set(leaves(MESSAGES.en));
  const chinese = leaves(MESSAGES.zh).join("\n");
  return texts.filter((text) => {
    const phrase = english.has(text) ? text : text.match(/[A-Za-z]{2,} [a-z]{2,}\b/)?.[0];
    return phrase && !chinese.includes(phrase);
  });
}

let sights: Sights;

// Twenty views each, while other suites share the cores.
test.slow();
test.use({ reducedMotion: "reduce" });
test.beforeEach(async ({ app, api, model, sitePort }) => {
  sights = await seed(app, api, model, sitePort);
});

test("every page passes axe, light on a desktop and dark on a phone, where none scrolls sideways", async ({ page }) => {
  await tour(page, "en", sights, async (view) => {
    await page.emulateMedia({ colorScheme: "light" });
    expect.soft(await seriousFindings(page), `${view}, light`).toEqual([]);
    await page.emulateMedia({ colorScheme: "dark" });
    expect.soft(await sidewaysOnPhone(page), view).toEqual([]);
    expect.soft(await seriousFindings(page), `${view}, dark`).toEqual([]);
  });
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN", timezoneId: "Asia/Shanghai" });

  test("every page is all in Chinese, and fits a phone", async ({ page }) => {
    await tour(page, "zh", sights, async (view) => {
      expect.soft(await englishOn(page), view).toEqual([]);
      expect.soft(await sidewaysOnPhone(page), view).toEqual([]);
    });
  });
});
