import type { Locator, Page } from "@playwright/test";
import { expect } from "./fixtures";

export const composer = (page: Page): Locator => page.getByRole("textbox", { name: "Message" });
export const messages = (page: Page): Locator => page.getByRole("region", { name: "Messages" });
export const bell = (page: Page): Locator => page.getByRole("button", { name: /^Notifications/ });

/** Waits for the socket too, which also shows that the page has hydrated. */
export async function visit(page: Page, path: string): Promise<void> {
  await page.goto(path);
  await expect(page.getByRole("navigation", { name: "Main" }).getByText("Live", { exact: true })).toBeVisible();
}

export async function say(page: Page, text: string): Promise<void> {
  await composer(page).fill(text);
  await composer(page).press("Enter");
}
