/** `npm test`: every suite in turn, and one total. */
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { ROOT } from "@/scripts/stamp.js";
import { provideChromium, providePostgres } from "./support/programs";

interface Count {
  passed: number;
  failed: number;
}

interface VitestReport {
  numPassedTests: number;
  numFailedTests: number;
}

interface PlaywrightReport {
  stats: { expected: number; unexpected: number; flaky: number };
}

const REPORT = join(ROOT, ".cache", "report.json");
const total: Count = { passed: 0, failed: 0 };
const summary: string[] = [];

function report<Report>(): Report | null {
  return existsSync(REPORT) ? (JSON.parse(readFileSync(REPORT, "utf8")) as Report) : null;
}

/** A suite with no report of its own is one test. One that exits badly has failed, whatever it reported. */
async function suite(name: string, [program = "", ...args]: string[], read?: () => Count): Promise<void> {
  console.log(`\n── ${name}`);
  rmSync(REPORT, { force: true });
  const env = { PLAYWRIGHT_JSON_OUTPUT_FILE: REPORT };
  const run = await execa(program, args, { cwd: ROOT, env, preferLocal: true, stdio: "inherit", reject: false });
  const count = read?.() ?? { passed: Number(!run.failed), failed: 0 };
  const failed = Math.max(count.failed, Number(run.failed));
  total.passed += count.passed;
  total.failed += failed;
  summary.push(`${name}: ${count.passed} ok, ${failed} not ok, in ${Math.round(run.durationMs / 1000)} s`);
}

mkdirSync(join(ROOT, ".cache"), { recursive: true });
provideChromium();
await providePostgres();

// Beside the first suite, which needs no web and spends much of its time waiting.
const building = execa(process.execPath, ["scripts/build.js", "web"], { cwd: ROOT, all: true, reject: false });
await suite(
  "Unit and integration",
  ["vitest", "run", "--reporter=default", "--reporter=json", `--outputFile=${REPORT}`],
  () => {
    const counts = report<VitestReport>();
    return { passed: counts?.numPassedTests ?? 0, failed: counts?.numFailedTests ?? 0 };
  },
);

const build = await building;
if (build.failed) {
  console.error(build.all);
  total.failed += 1;
  summary.push("The web didn't build, so chaos and the browser tests were not run.");
} else {
  await suite("Chaos, short", ["tsx", "chaos/main.ts", "--short"]);
  await suite("Browser", ["playwright", "test", "--reporter=list,json"], () => {
    const { expected = 0, unexpected = 0, flaky = 0 } = report<PlaywrightReport>()?.stats ?? {};
    return { passed: expected, failed: unexpected + flaky };
  });
}

console.log(`\n${summary.join("\n")}\n\n${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;
