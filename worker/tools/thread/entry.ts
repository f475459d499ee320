import { parentPort, workerData } from "node:worker_threads";

/** This module, wherever the bundler put it, is what a thread runs. Import it dynamically, so that it is a chunk. */
export const THREAD_URL = import.meta.url;

export const THREAD_MARK = "belfry-jobs";

const JOBS = {
  scan: async () => (await import("../files/scan")).scan,
  convert: async () => (await import("../web/convert")).convert,
};

export type Jobs = { [Name in keyof typeof JOBS]: Awaited<ReturnType<(typeof JOBS)[Name]>> };

if (workerData === THREAD_MARK) {
  parentPort?.on("message", async ({ job, input }: { job: keyof Jobs; input: never }) => {
    parentPort?.postMessage((await JOBS[job]())(input), []);
  });
}
