import type { Mark } from "@/lib/domain/wire/task";
import type { ProcessApp } from "@/tests/support/process-app";
import type { Evidence } from "./verdict";

const EXAMPLES = 3;

interface Figures {
  harms: Map<string, number>;
  evidence: Evidence;
  requests: number;
  faults: number;
}

/** Shows that the harms struck work in flight: a storm that missed would prove nothing. */
export async function printFigures(app: ProcessApp, { harms, evidence, requests, faults }: Figures): Promise<void> {
  const { tasks, cards, effects } = evidence;
  const marks = (await app.db.run.findMany({ select: { marks: true } })).flatMap((run) => run.marks as Mark[]);
  const marked = (kind: Mark["kind"]): number => marks.filter((mark) => mark.kind === kind).length;
  const firings = tasks.filter((task) => task.schedule_id !== null).length;
  const turns = await app.db.run.count({ where: { thread: { kind: "conversation" } } });
  const unknown = await app.db.toolCall.count({ where: { result: { contains: "unknown" } } });
  console.log(
    `Harms: ${Array.from(harms, ([harm, count]) => `${harm} ${count}`)
      .toSorted()
      .join(", ")}`,
  );
  console.log(`Work: ${tasks.length - firings} tasks, ${firings} firings, ${turns} chat turns, ${cards.length} cards`);
  console.log(`Model: ${requests} requests, ${faults} faults injected`);
  console.log(`Runs: ${marked("resumed")} taken over, ${marked("handed_over")} handed over`);
  console.log(`Effects: ${effects.length} written, ${unknown} calls told to the model as unknown`);
}

export function printProblems(problems: string[]): void {
  const byKind = new Map<string, string[]>();
  for (const problem of problems) {
    const kind = /"msg":"([^"]*)"/.exec(problem)?.[1] ?? problem.split(":", 1)[0] ?? "";
    byKind.set(kind, [...(byKind.get(kind) ?? []), problem]);
  }
  for (const [kind, found] of byKind) {
    console.log(`\n${found.length} × ${kind}`);
    for (const problem of found.slice(0, EXAMPLES)) console.log(`  ${problem.slice(0, 1200)}`);
  }
  console.log(problems.length === 0 ? "\nEvery promise held." : `\n${problems.length} checks did not hold.`);
}
