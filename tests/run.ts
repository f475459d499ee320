/** `npm test`: every suite, two at a time, and one total. */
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

const VITEST_REPORT = join(ROOT, ".cache", "vitest.json");
const PLAYWRIGHT_REPORT = join(ROOT, ".cache", "playwright.json");
const total: Count = { passed: 0, failed: 0 };
const summary: string[] = [];

function report<Report>(file: string): Report | null {
  return existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Report) : null;
}

/** A suite with no report of its own is one test. One that exits badly has failed, whatever it reported. */
async function suite(name: string, [program = "", ...args]: string[], read?: () => Count): Promise<void> {
  function* labelled(line: unknown): Generator<string> {
    yield `${name.padEnd(10)} │ ${String(line)}`;
  }
  const run = await execa(program, args, {
    cwd: ROOT,
    env: { PLAYWRIGHT_JSON_OUTPUT_FILE: PLAYWRIGHT_REPORT },
    preferLocal: true,
    stdout: [labelled, "inherit"],
    stderr: [labelled, "inherit"],
    reject: false,
  });
  const count = read?.() ?? { passed: Number(!run.failed), failed: 0 };
  const failed = Math.max(count.failed, Number(run.failed));
  total.passed += count.passed;
  total.failed += failed;
  summary.push(`${name}: ${count.passed} ok, ${failed} not ok, in ${Math.round(run.durationMs / 1000)} s`);
}

function vitest(): Promise<void> {
  const command = ["vitest", "run", "--reporter=default", "--reporter=json", `--outputFile=${VITEST_REPORT}`];
  return suite("Vitest", command, () => {
    const counts = report<VitestReport>(VITEST_REPORT);
    return { passed: counts?.numPassedTests ?? 0, failed: counts?.numFailedTests ?? 0 };
  });
}

function playwright(): Promise<void> {
  return suite("Playwright", ["playwright", "test", "--reporter=list,json"], () => {
    const { expected = 0, unexpected = 0, flaky = 0 } = report<PlaywrightReport>(PLAYWRIGHT_REPORT)?.stats ?? {};
    return { passed: expected, failed: unexpected + flaky };
  });
}

function chaos(): Promise<void> {
  return suite("Chaos", ["tsx", "chaos/main.ts", "--short"]);
}

async function buildWeb(): Promise<boolean> {
  const build = await execa(process.execPath, ["scripts/build.js", "web"], { cwd: ROOT, all: true, reject: false });
  if (!build.failed) return true;
  console.error(build.all);
  total.failed += 1;
  summary.push("The web didn't build, so chaos and the browser tests were not run.");
  return false;
}

mkdirSync(join(ROOT, ".cache"), { recursive: true });
for (const file of [VITEST_REPORT, PLAYWRIGHT_REPORT]) rmSync(file, { force: true });
provideChromium();
await providePostgres();

// Each suite spends part of its time waiting, which the other lane fills. Only Vitest needs no web.
const built = buildWeb();
await Promise.all([
  vitest().then(async () => ((await built) ? chaos() : undefined)),
  built.then((ok) => (ok ? playwright() : undefined)),
]);

console.log(`\n${summary.join("\n")}\n\n${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;
