import { expect, test } from "vitest";
import { LANGUAGES } from "@/lib/i18n/languages";
import { parseZone } from "./zone";
import { searchZones } from "./zone-search";

test.each([
  ["Kyiv", "Europe/Kyiv"],
  ["kiev", "Europe/Kyiv"],
  ["Europe/Kiev", "Europe/Kyiv"],
  ["Kathmandu", "Asia/Kathmandu"],
  ["katmandu", "Asia/Kathmandu"],
  ["Nepal", "Asia/Kathmandu"],
  ["São Paulo", "America/Sao_Paulo"],
  ["Zürich", "Europe/Zurich"],
  ["St. John’s", "America/St_Johns"],
  ["kolk", "Asia/Kolkata"],
  ["calcutta", "Asia/Kolkata"],
  ["saigon", "Asia/Ho_Chi_Minh"],
  ["Tok", "Asia/Tokyo"],
  ["ｔｏｋ", "Asia/Tokyo"],
  ["lon", "Europe/London"],
  ["york", "America/New_York"],
  ["PST", "America/Los_Angeles"],
  ["+5:30", "UTC+05:30"],
  ["北京时间", "Asia/Shanghai"],
  ["基辅", "Europe/Kyiv"],
  ["加德", "Asia/Kathmandu"],
  ["圣保罗", "America/Sao_Paulo"],
  ["都柏林", "Europe/Dublin"],
  ["肯尼亚", "Africa/Nairobi"],
])("a search for %s offers %s first", (search, zone) => {
  expect(searchZones(search)[0]).toBe(zone);
});

test("each zone is offered once, under a name that is accepted as it stands", () => {
  const zones = searchZones("");
  expect(zones).toEqual(expect.arrayContaining(Object.values(LANGUAGES.zh.places)));
  expect(zones.map(parseZone)).toEqual(zones);
  expect(searchZones("Tok")).toContain("Antarctica/Vostok");
  expect([searchZones("kiev"), searchZones("nowhere")]).toEqual([["Europe/Kyiv"], []]);
});
