import { expect, test } from "vitest";
import { mayConnect, parseWebUrl } from "./address";

const site = new URL("https://site.example");

test.each(
  `0.0.0.0 10.1.2.3 127.0.0.1 127.9.9.9 100.64.0.1 169.254.1.1 172.16.0.1 172.31.255.255 192.168.1.1 192.0.0.8 198.18.0.1
   224.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd12::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::ffff:7f00:1
   ::7f00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1 nonsense`.split(/\s+/),
)("%s is refused", (address) => {
  expect(mayConnect(site, address, [])).toBe(false);
});

test.each(["93.184.215.14", "172.32.0.1", "2606:4700::1", "::ffff:93.184.215.14", "64:ff9b::5db8:d70e"])(
  "%s is public",
  (address) => {
    expect(mayConnect(site, address, [])).toBe(true);
  },
);

test.each([
  ["http://nas.lan:8080", "10.0.0.5", "nas.lan", true],
  ["http://nas.lan:8080", "10.0.0.5", "nas.lan:8080", true],
  ["http://nas.lan:8080", "10.0.0.5", "10.0.0.5:8080", true],
  ["http://nas.lan", "10.0.0.5", "nas.lan:80", true],
  ["http://[::1]:81", "::1", "[::1]:81", true],
  ["http://localhost:81", "::1", "[::1]", true],
  ["https://nas.lan", "10.0.0.5", "nas.lan:80", false],
  ["http://nas.lan:8081", "10.0.0.5", "nas.lan:8080", false],
  ["http://other.nas.lan", "10.0.0.6", "nas.lan", false],
])("%s at %s, allowing %s: %s", (url, address, entry, expected) => {
  expect(mayConnect(new URL(url), address, [entry])).toBe(expected);
});

test.each([
  "http://localhost:3000",
  "http://2130706433",
  "http://0x7f.1",
  "http://[::ffff:127.0.0.1]",
  "10.0.0.1:8080/x",
  "http://a@192.168.0.1",
])("%s is refused before any lookup, with the way to allow it", (text) => {
  expect(() => parseWebUrl(text, [], "watch_url")).toThrow(/add \S+:\d+ to BELFRY_FETCH_ALLOW/);
});

test("an address is read as people type it, and only http and https are addresses", () => {
  expect(parseWebUrl(" example.com/a b ", [], "url").href).toBe("https://example.com/a%20b");
  expect(parseWebUrl("localhost:8080/health", ["localhost"], "url").href).toBe("http://localhost:8080/health");
  for (const text of ["file:///tmp/a", "ftp://example.com", "data:text/plain,x", "/notes.md", "two words", ""]) {
    expect(() => parseWebUrl(text, [], "url")).toThrow("must be an http or https address");
  }
});
