import { expect, test } from "vitest";
import { assignNames, givenNames } from "./given-names";

test.each([
  ["Every weekday at 9 brief me. Call it Morning Brief.", ["Morning Brief"]],
  ['call it "Tea, then biscuits" and run it at 4pm', ["Tea, then biscuits"]],
  ["Name this one backup-v1.2 and run it nightly", ["backup-v1.2"]],
  ["Create a schedule called Standup that runs every day at 9", ["Standup"]],
  ["a reminder named 'Mom's pills' at 8", ["Mom's pills"]],
  ["Remind me hourly to drink, call it Water please", ["Water"]],
  ["Check the disks every hour, named Disk watch", ["Disk watch"]],
  ["每天早上9点总结新闻，叫做早报。", ["早报"]],
  ["建一个名为「每周，复盘」的定时任务", ["每周，复盘"]],
  ["建一个叫喝水的提醒，每小时一次", ["喝水"]],
  ["每小时提醒我起身，名字就叫久坐提醒吧", ["久坐提醒"]],
  ["Remind me at 6 to call it a day", []],
  ["Remind me to call it off, and to water the plant called Fern", []],
  ["Remind me to call this number at 5", []],
  ["明早7点叫我起床", []],
])("%s names %j", (text, names) => {
  expect(givenNames(text).map(({ name }) => name)).toEqual(names);
});

test("a name goes to the schedule that it was said of", () => {
  const messages = ["Drink water", "Stretch"];
  expect(assignNames(givenNames("At 9 drink water. At 10 stretch, call it Posture"), messages)).toEqual([
    undefined,
    "Posture",
  ]);
  expect(assignNames(givenNames("A reminder called A to drink, a reminder called B to stretch"), messages)).toEqual([
    "A",
    "B",
  ]);
});
