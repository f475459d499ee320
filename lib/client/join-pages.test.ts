import { expect, test } from "vitest";
import type { Timeline } from "@/lib/domain/wire/thread";
import { joinNewer } from "./join-pages";

/** A capital letter is a queued message. */
function page(ids: string, next_cursor: string | null): Timeline {
  const entries = [...ids].map((id) => ({ id: id.toLowerCase(), type: "user", queued: id !== id.toLowerCase() }));
  return { entries, next_cursor } as Timeline;
}

test("what scrolls off the newest page stays, and a queued message moves to where it was delivered", () => {
  expect(joinNewer(page("abcQ", "before a"), page("cdq", "before c"))).toEqual(page("abcdq", "before a"));
});

test("after missing more than a page, the view starts again from the newest instead of hiding a gap", () => {
  expect(joinNewer(page("abQ", null), page("qyz", "before q"))).toEqual(page("qyz", "before q"));
});
