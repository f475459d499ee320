import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { io } from "socket.io-client";
import type { Session } from "@/lib/domain/wire/access";
import { OpenApi } from "@/tests/support/open-api";
import { sessionHeaders } from "@/tests/support/sign-in";
import { composer } from "./chat-page";
import { expect, test } from "./fixtures";

test.use({ signedIn: false });

test("a server on another port gets the cookie and nothing that works", async ({ api, app, context, page, web }) => {
  const task = await app.ended(await app.task("Private errand"));
  await page.goto(`/settings?token=${app.token}#tokens`);
  await expect(page).toHaveURL(`${web.url}/settings#tokens`);

  let cookie = "";
  const neighbour = createServer((request, response) => {
    cookie = request.headers.cookie ?? cookie;
    response.setHeader("content-type", "text/html").end(`<a href="${web.url}/tasks/${task.id}">A deep link</a>`);
  });
  await once(neighbour.listen(0, "127.0.0.1"), "listening");
  const tab = await context.newPage();
  await tab.goto(`http://127.0.0.1:${(neighbour.address() as AddressInfo).port}`);
  neighbour.close().closeAllConnections();
  expect(cookie).toContain("belfry_session_");
  expect(await tab.evaluate(() => localStorage.length)).toBe(0);

  const secret = /belfry_session_\w+=([^;]+)/.exec(cookie)?.[1] ?? "";
  const replayed = { cookie, origin: web.url, "sec-fetch-site": "same-origin" };
  const { operations } = await OpenApi.read(api);
  for (const headers of [replayed, { ...replayed, "belfry-session-key": secret }]) {
    for (const { method, path } of operations.filter(({ security }) => security?.length)) {
      const response = await fetch(web.url + path.replace(/\{\w+\}/g, task.id), { method, headers });
      expect(response.status, `${method} ${path}`).toBe(401);
    }
    for (const path of ["/", "/sign-in", "/sign-in?token="]) {
      const sent = { method: "POST", headers: { ...headers, "next-action": "any" }, body: "{}" };
      expect((await fetch(web.url + path, sent)).status).toBe(401);
    }
  }
  const key = await page.evaluate(() => localStorage["belfry-session-key"]);
  for (const path of ["/", "/?token=", "/c/inbox000", "/tasks", `/tasks/${task.id}`, "/schedules", "/settings"]) {
    const html = await (await fetch(web.url + path, { headers: replayed })).text();
    expect(["Private errand", app.workspace, key].filter((text) => html.includes(text))).toEqual([]);
  }
  for (const auth of [{}, { key: secret }]) {
    const socket = io(web.url, { forceNew: true, reconnection: false, auth, extraHeaders: replayed });
    const refusal = await new Promise((resolve) => socket.once("connect_error", resolve));
    expect(refusal).toMatchObject({ data: { code: "unauthorized" } });
    socket.close();
  }

  await tab.getByRole("link", { name: "A deep link" }).click();
  await expect(tab.getByRole("heading", { name: "Private errand" })).toBeVisible();
  await tab.reload();
  await expect(tab.getByRole("heading", { name: "Private errand" })).toBeVisible();
  await tab.goto(`/insights?token=${app.token}`);
  const [download] = await Promise.all([tab.waitForEvent("download"), tab.locator("a[download]").click()]);
  expect(download.suggestedFilename()).toBe("belfry-tasks.csv");
  expect(await readFile(await download.path(), "utf8")).toContain("Private errand");
  expect(await api.all("/sessions")).toHaveLength(1);
});

test("an ended session asks to sign in and keeps what was typed; Settings ends others", async ({
  api,
  app,
  page,
  web,
}) => {
  app.expectedErrors = /status of 401/;
  await page.goto(`/?token=${app.token}`);
  await composer(page).fill("Half a thought");
  await expect(page.getByText("Live", { exact: true })).toBeVisible();
  const [session] = await api.all<Session>("/sessions");
  await api.delete(`/sessions/${session?.id}`);

  const cover = page.getByRole("dialog", { name: "Your session has ended" });
  const signIn = async (pasted: string) => {
    await cover.getByLabel("Or paste the link or its token").fill(pasted);
    await cover.getByRole("button", { name: "Sign in" }).click();
  };
  await signIn("stale");
  await expect(cover.getByRole("alert")).toContainText("token");
  await signIn(` ${web.url}/?token=${app.token}`);
  await expect(composer(page)).toHaveValue("Half a thought");
  await expect(page.getByText("Live", { exact: true })).toBeVisible();

  await page.goto("/settings#tokens");
  const tokens = page.getByRole("region", { name: "API tokens" });
  await tokens.getByRole("button", { name: "New token" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("Laptop");
  await page.getByLabel("Scope").selectOption("Admin");
  await api.post("/sessions/end");
  await signIn(app.token);
  await page.getByRole("button", { name: "Create token" }).click();
  const token = await page.getByRole("dialog").locator("pre").innerText();
  await page.getByRole("button", { name: "Done" }).click();
  await expect(tokens).toContainText(/Laptop\s*Admin\s*Never used/);

  const sessions = page.getByRole("region", { name: "Signed-in browsers" });
  await sessionHeaders(web.url, token);
  await expect(sessions).toContainText(/Chrome.*This browser.*with the token “Laptop”/);
  await tokens.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Revoke" }).click();
  await expect(sessions).not.toContainText("Laptop");

  const headers = await sessionHeaders(web.url, app.token);
  await sessions.getByRole("button", { name: "Sign out everywhere" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Sign out everywhere" }).click();
  await expect(page).toHaveURL(`${web.url}/sign-in`);
  expect((await fetch(`${web.url}/api/v1/tasks`, { headers })).status).toBe(401);
  await page.goto("/tasks");
  await expect(page.getByText("Your session has ended")).toBeVisible();
});
