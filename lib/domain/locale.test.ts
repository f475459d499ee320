import { expect, test } from "vitest";
import { pickLocale } from "./locale";

test.each([
  [undefined, "zh-CN,zh;q=0.9,en;q=0.8", "zh"],
  [undefined, "fr-FR, en;q=0.8, zh;q=0.5", "en"],
  [undefined, null, "en"],
  ["en", "zh-CN", "en"],
  ["nonsense", "ZH-tw", "zh"],
])("the cookie %s with Accept-Language %s gives %s", (cookie, header, locale) => {
  expect(pickLocale(cookie, header)).toBe(locale);
});
