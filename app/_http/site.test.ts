import { expect, test } from "vitest";
import { checkSite } from "./site";

const LOCAL = { host: "127.0.0.1", publicUrl: null };
const PROXIED = { host: "127.0.0.1", publicUrl: "https://belfry.example" };

test.each([
  ["127.0.0.1:3000", null, LOCAL, true],
  ["localhost:3000", "http://localhost:3000", LOCAL, true],
  ["LOCALHOST.:3000", null, LOCAL, true],
  ["[::1]:3000", "http://[::1]:3000", LOCAL, true],
  ["192.168.1.5:3000", "http://192.168.1.5:3000", { host: "0.0.0.0", publicUrl: null }, true],
  ["nas.lan:3000", null, { host: "NAS.lan", publicUrl: null }, true],
  ["belfry.example", "https://belfry.example", PROXIED, true],
  ["127.0.0.1:3000", "https://belfry.example", PROXIED, true],
  ["rebound.example:3000", "http://rebound.example:3000", LOCAL, false],
  ["rebound.example:3000", null, { host: "0.0.0.0", publicUrl: null }, false],
  ["localhost.rebound.example", null, LOCAL, false],
  ["rebound.example@localhost", null, LOCAL, false],
  ["localhost; script-src *", null, LOCAL, false],
  ["", null, LOCAL, false],
  ["localhost:3000", "http://localhost:8080", LOCAL, false],
  ["localhost:3000", "null", LOCAL, false],
  ["belfry.example", "https://belfry.example.net", PROXIED, false],
  ["belfry.example", "http://belfry.example", PROXIED, false],
])("Host %j with Origin %j under %j is let in: %j", (host, origin, site, allowed) => {
  const refusal = checkSite(new Headers({ host, ...(origin && { origin }) }), site);
  expect(refusal?.code ?? "allowed").toBe(allowed ? "allowed" : "forbidden");
});
