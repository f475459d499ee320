import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { Client } from "pg";
import { findChromium } from "@/tests/support/chromium";
import { cleanEnv } from "@/tests/support/env";
import { Instance } from "@/tests/support/instance";
import { ScriptedModel } from "@/tests/support/scripted-model";
import { FILES, ZONE } from "./orchard";
import { orchardScript } from "./scenes";
import { shootAll, shootForReadme } from "./shoot";
import { fill, retellInChinese } from "./week";

/** Writes the README's images. With `--all DIR`, also every page and main dialog in each size, theme and language. */

const { all } = parseArgs({ options: { all: { type: "string" } } }).values;

async function shoot({ api }: Instance, sql: Client): Promise<void> {
  console.log("Playing a week of work…");
  const sights = await fill(api, sql);
  // Grey text edges look right on any screen, and make smaller files.
  const args = ["--disable-gpu", "--disable-lcd-text"];
  const browser = await chromium.launch({ channel: "chromium", executablePath: findChromium(), args });
  try {
    await shootForReadme(browser, api, "en", {
      chat: `/c/${sights.chat}`,
      tasks: "/tasks",
      task: `/tasks/${sights.task}`,
      schedules: "/schedules",
      insights: "/insights?days=7",
    });
    if (all) await shootAll(browser, api, "en", sights, all);
    const chat = await retellInChinese(api, sql, sights.chat);
    await shootForReadme(browser, api, "zh", { "chat-zh": `/c/${chat}` });
    if (all) await shootAll(browser, api, "zh", { ...sights, chat }, all);
  } finally {
    await browser.close();
  }
  console.log(`Wrote docs/images${all ? ` and ${all}` : ""}.`);
}

const model = await ScriptedModel.start();
model.script(orchardScript);
const instance = await Instance.create(cleanEnv({ ...model.env, TZ: ZONE }));
try {
  for (const [name, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(instance.workspace, name)), { recursive: true });
    writeFileSync(join(instance.workspace, name), content);
  }
  await instance.start();
  // Without triggers, which keep messages from being changed.
  const sql = new Client({ connectionString: instance.databaseUrl, options: "-c session_replication_role=replica" });
  await sql.connect();
  await shoot(instance, sql).finally(() => sql.end());
} finally {
  await instance.remove();
  await model.close();
}
