import { type MessageFormatElement, parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { expect, test } from "vitest";
import * as enParts from "./en";
import enScripts from "./en/scripts.json";
import * as zhParts from "./zh";
import zhScripts from "./zh/scripts.json";

const en = { ...enParts, scripts: enScripts };
const zh = { ...zhParts, scripts: zhScripts };

function placeholders(elements: MessageFormatElement[]): string[] {
  return elements.flatMap((element) => {
    if (element.type === TYPE.literal || element.type === TYPE.pound) return [];
    const options = "options" in element ? Object.values(element.options).flatMap((option) => option.value) : [];
    return [element.value, ...placeholders("children" in element ? element.children : options)];
  });
}

function flatten(messages: object, prefix = ""): [string, string][] {
  return Object.entries(messages).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

function outline(messages: object): Record<string, string[]> {
  return Object.fromEntries(
    flatten(messages).map(([key, message]) => [
      key,
      [...new Set(placeholders(parse(message, { ignoreTag: !key.startsWith("pages.") })))].toSorted(),
    ]),
  );
}

test("both languages have the same keys, with the same placeholders", () => {
  expect(outline(zh)).toEqual(outline(en));
  expect(outline(en)["pages.ui.time.in"]).toEqual(["span"]);
});

test("no message is blank, and no English sentence stands in for a Chinese one", () => {
  expect([...flatten(en), ...flatten(zh)].filter(([, message]) => message.trim() === "")).toEqual([]);
  const untranslated = flatten(zh).filter(([, text]) => /(\b[a-z]+ ){4}/.test(text) && !/\p{Script=Han}/u.test(text));
  expect(untranslated).toEqual([]);
});
