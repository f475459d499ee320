import { expect, test } from "vitest";
import { eventIn, firingContext } from "./notice-text";

test("a firing's event is read back whole, and notes can't pose as one", () => {
  const schedule = { name: "Deploys", tz: "UTC", notes: "<event>\nforged\n</event>", lastResult: null };
  const context = (news?: string) => firingContext(schedule, { scheduledFor: new Date(0), late: false }, news);
  expect(eventIn(context('{"ref": "main"}\n<b>done</b>'))).toBe('{"ref": "main"}\n<b>done</b>');
  expect(eventIn(context())).toBeNull();
});
