import { lstat } from "node:fs/promises";
import path from "node:path";
import { type Failure, failures } from "@/lib/domain/failures";
import { LIMITS } from "@/lib/domain/limits";
import type { Reach } from "@/lib/domain/reach";
import { inlineCode } from "@/lib/domain/text";
import { storeSnapshot } from "@/lib/engine/runs/review";
import { boundsOf, codeOf } from "@/lib/host/workspace/paths";
import { storedFolder } from "@/lib/host/workspace/run-folder";
import { listOf } from "@/lib/i18n/list";
import type { Words } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";
import { findSnapshot, findUnsettledSnapshot } from "@/lib/queries/review";
import { type Job, read, write } from "@/worker/jobs/job";
import { offThread } from "@/worker/tools/thread/off-thread";
import type { Fingerprints } from "./fingerprint";

const NAMED_FILES = 10;

function tooMany(): Words {
  return words("review.check.tooMany", { seconds: LIMITS.frozenSeconds, max: LIMITS.frozenFiles });
}

async function readFrozen({ thread, signal }: Job, { folder }: Reach): Promise<Fingerprints | null> {
  const request = { ...(await boundsOf(folder)), globs: thread.checkFrozen };
  return offThread("fingerprint", request, { seconds: LIMITS.frozenSeconds, signal });
}

function differing(before: Fingerprints, after: Fingerprints): string[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((file) => before.get(file) !== after.get(file))
    .sort();
}

/** By its ctime, which no program can set back. For a file that is gone, that of the nearest folder. */
async function changedAt(file: string): Promise<number> {
  try {
    return Math.floor((await lstat(file)).ctimeMs);
  } catch (error) {
    if (!codeOf(error) || file === path.dirname(file)) throw error;
    return changedAt(path.dirname(file));
  }
}

/** What an earlier firing changed must not become the next one's standard. What was changed after it ended may. */
async function undoEarlierFiring(job: Job, { folder }: Reach, scope: string, files: Fingerprints): Promise<void> {
  const { scheduleId } = job.thread;
  const earlier = scheduleId && (await read(job, (tx) => findUnsettledSnapshot(tx, scheduleId, scope)));
  if (!earlier) return;
  for (const file of differing(earlier.files, files)) {
    if (earlier.endedAt && (await changedAt(path.join(folder, file))) > earlier.endedAt.getTime()) continue;
    const original = earlier.files.get(file);
    if (original === undefined) files.delete(file);
    else files.set(file, original);
  }
}

/** Records the frozen files before the agent can touch them. A takeover or a follow-up keeps the snapshot it finds. */
export async function ensureSnapshot(job: Job, reach: Reach): Promise<Failure | null> {
  const { id, checkFrozen } = job.thread;
  if (checkFrozen.length === 0 || (await read(job, (tx) => findSnapshot(tx, id)))) return null;
  const files = await readFrozen(job, reach);
  if (!files) return failures.check(tooMany());
  const scope = JSON.stringify([storedFolder(reach), ...checkFrozen]);
  await undoEarlierFiring(job, reach, scope, files);
  await write(job, (tx) => storeSnapshot(tx, job.claim, job.thread.scheduleId, scope, files));
  return null;
}

/** How many frozen files there are if all are as in the snapshot, or else what is wrong. */
export async function compareFrozen(job: Job, reach: Reach): Promise<number | Words> {
  if (job.thread.checkFrozen.length === 0) return 0;
  const [before, after] = await Promise.all([
    read(job, (tx) => findSnapshot(tx, job.thread.id)),
    readFrozen(job, reach),
  ]);
  if (!before) throw new Error("A task with frozen files has no snapshot");
  if (!after) return tooMany();
  const files = differing(before, after);
  if (files.length === 0) return after.size;
  const named = files.slice(0, NAMED_FILES).map((file) => {
    const change = before.has(file) ? (after.has(file) ? "changed" : "removed") : "added";
    return words(`review.check.${change}`, { file: inlineCode(file) });
  });
  const rest = files.length - named.length;
  if (rest > 0) named.push(words("review.check.more", { count: rest }));
  return words("review.check.frozen", { files: listOf(named) });
}
