import { type Caps, type DaySpending, reachedCap } from "@/lib/domain/budget";
import type { Cap } from "@/lib/domain/failures";
import type { Tx } from "./client";
import { spentToday } from "./fragments";

/** The daily cap that today's spending has reached, if any. */
export async function findReachedCap(tx: Tx, caps: Caps, now: Date): Promise<Cap | null> {
  const [spent] = await tx.$queryRaw<[DaySpending]>(spentToday(now));
  return reachedCap(caps, spent);
}
