import { readFileSync } from "node:fs";
import { LIMITS } from "@/lib/domain/limits";
import { OpenApi } from "@/tests/support/open-api";
import { rawRequest } from "@/tests/support/raw-request";
import { sessionHeaders } from "@/tests/support/sign-in";
import { Web } from "@/tests/support/web";
import { expect, test } from "./fixtures";

const PAGES = ["/", "/c/inbox000", "/tasks", "/tasks/abc", "/schedules", "/schedules/abc", "/insights", "/settings"];

/** Calls a server action as the browser does, at any page. */
async function postAction(url: string, name: string, input: object, headers: Record<string, string> = {}) {
  const manifest = JSON.parse(readFileSync(".next/server/server-reference-manifest.json", "utf8"));
  const [id = ""] =
    Object.entries<{ exportedName: string }>(manifest.node).find(([, action]) => action.exportedName === name) ?? [];
  const body = JSON.stringify([input]);
  return fetch(url, { method: "POST", body, redirect: "manual", headers: { "next-action": id, ...headers } });
}

test("without the token every route refuses and every page leads to sign-in", async ({ api, web }) => {
  const { operations } = await OpenApi.read(api);
  const open = operations.filter((operation) => !operation.security?.length).map((operation) => operation.path);
  expect(open.filter((path) => !path.startsWith("/api/hooks/"))).toEqual(["/api/health"]);

  const locked = [
    ...operations.filter((operation) => operation.security?.length),
    { method: "GET", path: "/api/unknown" },
  ];
  for (const { method, path } of locked) {
    for (const headers of [{}, { authorization: "Bearer stale" }] as Record<string, string>[]) {
      const response = await fetch(web.url + path.replace(/\{\w+\}/g, "inbox000"), { method, headers });
      expect([path, response.status, (await response.json()).error.code]).toEqual([path, 401, "unauthorized"]);
    }
  }
  for (const path of PAGES) {
    const { status, headers } = await rawRequest(web.url + path);
    const target = new URL(headers.location ?? "", web.url);
    expect([status, target.origin, target.pathname]).toEqual([307, web.url, "/sign-in"]);
    expect(target.searchParams.get("next") ?? "/").toBe(path);
  }
  expect(await (await fetch(`${web.url}/api/health`)).json()).toEqual({ ok: true, database: true, workers: 1 });
});

test("the link sets a cookie that isn't the token, and a page runs only its own scripts", async ({ app, web }) => {
  const { headers } = await rawRequest(`${web.url}/tasks?status=failed&token=${app.token}`);
  expect(headers["cache-control"]).toContain("no-store");
  const [setCookie = ""] = headers["set-cookie"] ?? [];
  expect(setCookie).toMatch(/; HttpOnly; SameSite=lax/i);
  expect(setCookie).not.toContain(app.token);

  const cookie = setCookie.split(";")[0] ?? "";
  const page = await fetch(web.url, { headers: { cookie }, redirect: "manual" });
  const policy = page.headers.get("content-security-policy") ?? "";
  expect(policy).toContain("img-src 'self' data: blob:;");
  const nonces = [...(await page.text()).matchAll(/<script[^>]*>/g)].map(([tag]) => /nonce="(.+?)"/.exec(tag)?.[1]);
  expect(new Set(nonces)).toEqual(new Set([/'nonce-(.+?)'/.exec(policy)?.[1] ?? "none in the policy"]));

  const session = await sessionHeaders(web.url, app.token);
  const read = async (sent: string) =>
    (await fetch(`${web.url}/api/v1/tasks`, { headers: { ...session, cookie: sent } })).status;
  expect([await read(session.cookie), await read(`${session.cookie}0`), await read(cookie)]).toEqual([200, 401, 401]);
});

test("a foreign Host or Origin is refused, whatever else the request holds", async ({ app, web }) => {
  const owner = { ...(await sessionHeaders(web.url, app.token)), authorization: `Bearer ${app.token}` };
  const foreign: Record<string, string>[] = [
    { host: `rebound.example:${web.port}` },
    { host: "rebound.example", "x-forwarded-host": "localhost" },
    { origin: "https://other.example" },
    { origin: `http://127.0.0.1:${web.port + 1}` },
    { origin: "null" },
  ];
  const paths = ["/", "/sign-in", "/api/v1/conversations", "/api/mcp", "/socket.io/?EIO=4&transport=polling"];
  for (const headers of foreign) {
    for (const path of paths) {
      for (const method of ["GET", "POST"]) {
        const { status } = await rawRequest(web.url + path, { method, headers: { ...owner, ...headers } });
        expect([method, path, headers, status]).toEqual([method, path, headers, 403]);
      }
    }
  }
  expect(await app.db.thread.count()).toBe(1);
});

test("an action checks its caller, also when it is posted to the sign-in page", async ({ app, web }) => {
  const rename = (path: string, headers?: Record<string, string>) =>
    postAction(web.url + path, "createConversationAction", { title: "By action" }, headers);
  expect((await rename("/")).status).toBe(401);
  await (await rename("/sign-in")).text();
  expect(await app.db.thread.count({ where: { title: "By action" } })).toBe(0);

  const session = await sessionHeaders(web.url, ` ${web.url}/?token=${app.token}\n`);
  expect(await (await rename("/", { ...session, origin: web.url })).text()).toContain('"ok":true');
  expect(await app.db.thread.count({ where: { title: "By action" } })).toBe(1);
});

test("a second instance behind a proxy has its own cookie, and guessers can't lock it out", async ({ app, web }) => {
  const other = await Web.open({ ...app.env, BELFRY_TOKEN: "short-token", BELFRY_URL: "https://belfry.example" });
  try {
    const [ours, theirs] = [await sessionHeaders(web.url, app.token), await sessionHeaders(other.url, "short-token")];
    expect(theirs.cookie.split("=")[0]).not.toBe(ours.cookie.split("=")[0]);

    const link = await rawRequest(`${other.url}/?token=short-token`, { headers: { host: "belfry.example" } });
    expect(link.headers["set-cookie"]?.[0]).toContain("Secure");
    // A reverse proxy that passes on neither Host nor X-Forwarded-Host.
    const proxied = { ...theirs, origin: "https://belfry.example" };
    expect(await (await postAction(other.url, "createConversationAction", {}, proxied)).text()).toContain('"ok":true');

    const statuses = [];
    for (let turn = 0; turn <= LIMITS.tokenGuessesPerMinute; turn++) {
      const bearer = await rawRequest(`${other.url}/api/v1/tasks`, {
        headers: { authorization: `Bearer guess${turn}` },
      });
      statuses.push([(await rawRequest(`${other.url}/?token=guess${turn}`)).status, bearer.status]);
    }
    expect(statuses).toEqual([...Array.from({ length: LIMITS.tokenGuessesPerMinute }, () => [307, 401]), [429, 429]]);
    for (const path of ["/", "/api/v1/tasks"]) {
      expect(
        (await rawRequest(other.url + path, { headers: { ...theirs, cookie: `${ours.cookie}; ${theirs.cookie}` } }))
          .status,
      ).toBe(200);
    }
  } finally {
    await other.process.kill();
  }
});

test("a body over 10 MB gets a 413 before it has ended", async ({ app, web }) => {
  const authorization = `Bearer ${app.token}`;
  const large = Buffer.alloc(LIMITS.requestBytes + 1, " ");
  for (const path of ["/api/v1/tasks", "/api/mcp", "/"]) {
    const declared = { headers: { authorization, "content-length": "2000000000" }, unfinishedBody: Buffer.from("{") };
    const chunked = { headers: { authorization }, unfinishedBody: large };
    // Next holds back a page's answer until a body of no declared length has ended.
    for (const sent of path === "/" ? [declared] : [declared, chunked]) {
      const { status, body } = await rawRequest(web.url + path, { method: "POST", ...sent });
      expect([status, JSON.parse(body).error.code]).toEqual([413, "too_large"]);
    }
  }
  for (const path of ["/api/v1/tasks", "/"]) {
    for (const body of [large, new Blob([large]).stream()]) {
      const init = { method: "POST", headers: { authorization }, body, duplex: "half" };
      expect((await fetch(web.url + path, init)).status).toBe(413);
    }
  }
});
