import { expect, test } from "vitest";
import { applyPatches, doubtRows, freshen, hearRow } from "./rows";

test("the higher rev wins, whichever of event and snapshot came first", () => {
  const event = { id: "a", rev: 3, status: "completed" };
  hearRow(event);
  hearRow({ ...event, rev: 2, status: "running" });
  expect(freshen({ items: [{ id: "a", rev: 1, status: "pending", next: [] }] })).toEqual({
    items: [{ ...event, next: [] }],
  });
  const newer = { items: [{ id: "a", rev: 4, status: "pending" }] };
  expect(freshen(newer)).toBe(newer);
});

test("an event wins a tie, until events may have been missed", () => {
  const event = { id: "b", rev: 1, unread: 2 };
  hearRow(event);
  expect(freshen({ ...event, unread: 0 }).unread).toBe(2);
  doubtRows();
  expect(freshen({ ...event, unread: 0 }).unread).toBe(0);
});

test("an event's cut result doesn't replace all of the same result, but does replace an older one", () => {
  const snapshot = { id: "d", rev: 1, finished_at: "noon", result: "All of it", whole_result_at: null };
  hearRow({ ...snapshot, rev: 2, result: "All…", whole_result_at: "/there" });
  expect(freshen(snapshot)).toEqual({ ...snapshot, rev: 2 });
  expect(freshen({ ...snapshot, finished_at: "dawn" }).result).toBe("All…");
});

test("a patch shows over any rev, and leaves nothing behind when undone", () => {
  const snapshot = { id: "c", rev: 1, enabled: true };
  const undo = applyPatches([{ id: "c", enabled: false }]);
  hearRow({ ...snapshot, rev: 2 });
  expect(freshen(snapshot)).toEqual({ id: "c", rev: 2, enabled: false });
  undo();
  expect(freshen(snapshot)).toEqual({ id: "c", rev: 2, enabled: true });
});
