import fc from "fast-check";
import { expect, test } from "vitest";
import { planFiring } from "./firing-plan";

test("every due time is accounted for once, and at most one of them runs", () => {
  const situations = fc.record({
    everySeconds: fc.integer({ min: 1, max: 100_000 }),
    behindMs: fc.oneof(fc.nat(10_000), fc.nat(1e9)),
    missed: fc.constantFrom("run_once", "skip"),
    overlap: fc.constantFrom("skip", "queue"),
    action: fc.constantFrom("agent", "remind"),
    queued: fc.boolean(),
    busy: fc.boolean(),
    capped: fc.boolean(),
  });
  const first = Date.UTC(2027, 0, 1);
  fc.assert(
    fc.property(situations, ({ behindMs, busy, capped, ...schedule }) => {
      const now = new Date(first + behindMs);
      const plan = planFiring(
        { ...schedule, cronExpr: null, at: null, tz: "UTC", nextFireAt: new Date(first) },
        { now, busy, cappedUntil: capped ? new Date(now.getTime() + 1) : null },
      );
      const accounted = plan.skipped.reduce((sum, { count }) => sum + count, plan.run ? 1 : 0);
      expect(plan.nextFireAt?.getTime()).toBe(first + accounted * schedule.everySeconds * 1000);
      expect(plan.queued || plan.nextFireAt! > now).toBe(true);
      expect(plan.run !== null && (busy || plan.run.scheduledFor > now)).toBe(false);
    }),
    { seed: 4, numRuns: 1000 },
  );
});
