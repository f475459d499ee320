import { expect, test } from "vitest";
import { eventText } from "./trigger-event";

const FORM = { "content-type": "application/x-www-form-urlencoded" };

function read(body: string | Uint8Array, headers: Record<string, string> = {}, action = "agent") {
  return eventText(new Headers(headers), Buffer.from(body), action);
}

test("a form is decoded, but not what curl merely labels as one", () => {
  expect(read("payload=%7B%22a%22%3A%22b+c%22%7D", FORM)).toBe('{"a":"b c"}');
  expect(read("city=%E5%8C%97%E4%BA%AC&n=2", FORM)).toBe("city: 北京\nn: 2");
  for (const text of ['{"sum":"1+1=2"}', "disk=90% and rising"]) expect(read(text, FORM)).toBe(text);
});

test("GitHub's event is named, and its API links make way", () => {
  const body = '{"url":"https://api.github.com/x","html_url":"https://github.com/x","title":"Bug"}';
  expect(read(body, { "x-github-event": "issues" })).toBe(
    'X-GitHub-Event: issues\n{"html_url":"https://github.com/x","title":"Bug"}',
  );
});

test("any bytes give text that can be stored, and no bytes give none", () => {
  expect(read(Uint8Array.of(0xef, 0xbb, 0xbf, 0x61, 0, 0xff))).toBe("a\uFFFD\uFFFD");
  expect(read(" \n")).toBeUndefined();
  expect(read(`start${"😀".repeat(100_000)}end`)).toMatch(
    /^start😀{3997}\uFFFD\n\[… \d+ characters left out …\]\n\uFFFD😀{3998}end$/u,
  );
});

test("a reminder's card can't be broken out of", () => {
  expect(read("```\n[click](https://example.com)", {}, "remind")).toBe("````\n```\n[click](https://example.com)\n````");
});
