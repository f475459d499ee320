import { spawnSync } from "node:child_process";
import { statfsSync } from "node:fs";
import { ROOT } from "./stamp.js";

const NEARLY_FULL_BYTES = 50_000_000;

/** A set-up step that failed. Its tool has already printed the details. */
export class StepFailed extends Error {}

/**
 * @param {string} en
 * @param {string} zh
 * @returns {string} The one in the terminal's language.
 */
export function t(en, zh) {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  return /^zh/i.test(LC_ALL || LC_MESSAGES || LANG || "") ? zh : en;
}

/**
 * Runs a tool in the checkout, with its output on stderr so that `--json` stays clean.
 * @param {string} name
 * @param {string[]} command
 * @param {Record<string, string>} [env]
 * @returns {void}
 */
export function runStep(name, [program = "", ...args], env = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1", ...env },
  });
  if (status === 0) return;
  const { bavail, bsize } = statfsSync(ROOT);
  throw new StepFailed(
    bavail * bsize < NEARLY_FULL_BYTES
      ? t(`The disk is full at ${ROOT}. Free some space and try again.`, `磁盘已满（${ROOT}）。请释放空间后重试。`)
      : t(`${name} failed: ${error?.message ?? "see above"}.`, `${name} 失败：${error?.message ?? "详见上方输出"}。`),
  );
}

/**
 * Ends the process with one line if a step fails.
 * @param {() => Promise<void>} steps
 * @returns {Promise<void>}
 */
export async function orExit(steps) {
  try {
    await steps();
  } catch (error) {
    // A system error (a full disk, a read-only checkout) says all that there is to say in its message.
    if (!(error instanceof StepFailed || (error instanceof Error && "syscall" in error))) throw error;
    console.error(error.message);
    process.exit(1);
  }
}
