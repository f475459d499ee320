import { type Db, transaction } from "@/lib/db/client";
import type { Listener } from "@/lib/db/listen";
import { answerApproval } from "@/lib/engine/approvals/answer";
import { settleQuestion } from "@/lib/engine/questions/close";
import { type Service, startDueLoop } from "./due-loop";

const SOONEST = { where: { status: "open" }, orderBy: { expiresAt: "asc" } } as const;

/** Closes the approvals and questions that nobody answers, so no run waits for ever. */
export function startApprovalExpiry(db: Db, listener: Listener): Service {
  const loop = startDueLoop(db.clock, "approval expiry", async () => {
    const [approval, question] = await Promise.all([db.approval.findFirst(SOONEST), db.question.findFirst(SOONEST)]);
    const now = db.clock.now();
    if (approval && approval.expiresAt <= now)
      await transaction(db, (tx) => answerApproval(tx, approval.id, "expired"));
    if (question && question.expiresAt <= now) {
      await transaction(db, (tx) => settleQuestion(tx, question.id, { status: "expired" }));
    }
    const times = [approval, question].flatMap((row) => row?.expiresAt.getTime() ?? []);
    return times.length > 0 ? new Date(Math.min(...times)) : null;
  });
  listener.on("approval", loop.poke);
  listener.on("question", loop.poke);
  listener.on("reconnect", loop.poke);
  return loop;
}
