import { join } from "node:path";
import type { Browser, Page } from "@playwright/test";
import type { Locale } from "@/lib/i18n/locales";
import { ROOT } from "@/scripts/stamp.js";
import type { Api } from "@/tests/support/api";
import { DESKTOP, open, PHONE, settle, type Sights, tour } from "@/tests/support/tour";
import { ZONE } from "./orchard";

const READERS = { en: { locale: "en-GB", timezoneId: ZONE }, zh: { locale: "zh-CN", timezoneId: "Asia/Shanghai" } };

async function signIn(browser: Browser, api: Api, locale: Locale, deviceScaleFactor: number): Promise<Page> {
  const options = { ...READERS[locale], baseURL: api.origin, viewport: DESKTOP, deviceScaleFactor };
  const page = await browser.newPage({ ...options, reducedMotion: "reduce" });
  await page.goto(`/?token=${api.token}`);
  return page;
}

/** `paths` gives the page of each image in docs/images. */
export async function shootForReadme(
  browser: Browser,
  api: Api,
  locale: Locale,
  paths: Record<string, string>,
): Promise<void> {
  const page = await signIn(browser, api, locale, 1.25);
  // Tall enough for the whole story.
  await page.setViewportSize({ ...DESKTOP, height: 940 });
  for (const [name, path] of Object.entries(paths)) {
    await open(page, path, locale);
    await page.waitForLoadState("networkidle");
    await page.screenshot({ path: join(ROOT, "docs/images", `${name}.png`) });
  }
  await page.close();
}

export async function shootAll(
  browser: Browser,
  api: Api,
  locale: Locale,
  sights: Sights,
  folder: string,
): Promise<void> {
  const page = await signIn(browser, api, locale, 1);
  await tour(page, locale, sights, async (view) => {
    for (const size of [DESKTOP, PHONE]) {
      await page.setViewportSize(size);
      for (const colorScheme of ["light", "dark"] as const) {
        await page.emulateMedia({ colorScheme });
        await settle(page);
        await page.screenshot({ path: join(folder, `${locale}-${size.width}-${colorScheme}-${view}.png`) });
      }
    }
  });
  await page.close();
}
