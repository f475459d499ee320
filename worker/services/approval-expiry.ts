import { type Db, transaction } from "@/lib/db/client";
import type { Listener } from "@/lib/db/listen";
import { answerApproval } from "@/lib/engine/approvals/answer";
import { type Service, startDueLoop } from "./due-loop";

/** A question that nobody answers counts as denied, so no run waits for ever. */
export function startApprovalExpiry(db: Db, listener: Listener): Service {
  const loop = startDueLoop(db.clock, "approval expiry", async () => {
    const first = await db.approval.findFirst({ where: { status: "open" }, orderBy: { expiresAt: "asc" } });
    if (first && first.expiresAt <= db.clock.now())
      await transaction(db, (tx) => answerApproval(tx, first.id, "expired"));
    return first?.expiresAt ?? null;
  });
  listener.on("approval", loop.poke);
  listener.on("reconnect", loop.poke);
  return loop;
}
