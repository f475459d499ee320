// The worker of `npm run dev`: rebuilt and restarted when its source changes. A build error leaves the old one running.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { context } from "esbuild";
import { bundleOptions } from "./build.js";
import { ROOT } from "./stamp.js";

const RETRY_MS = 3000;
const GRACE_MS = 8000;

/** @type {import("node:child_process").ChildProcess | null} */
let worker = null;
/** @type {NodeJS.Timeout | undefined} */
let retry;
let stopping = false;

/** @returns {void} */
function start() {
  clearTimeout(retry);
  const args = ["--require", join(ROOT, "bin/lifeline.cjs"), "--enable-source-maps", join(ROOT, "dist/dev/worker.js")];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "inherit", "inherit", "ipc"] });
  worker = child.once("exit", () => {
    worker = null;
    if (!child.killed && !stopping) retry = setTimeout(start, RETRY_MS);
  });
}

/** @returns {Promise<void>} */
async function stop() {
  clearTimeout(retry);
  const child = worker;
  if (!child) return;
  const kill = setTimeout(() => child.kill("SIGKILL"), GRACE_MS);
  child.kill("SIGTERM");
  await once(child, "exit");
  clearTimeout(kill);
}

const builder = await context({
  ...bundleOptions("worker"),
  outdir: "dist/dev",
  // Hashed chunks would pile up, a set for each save.
  splitting: false,
  sourcemap: true,
  sourcesContent: false,
  plugins: [
    {
      name: "restart",
      setup: (build) =>
        build.onEnd(async ({ errors }) => {
          if (errors.length > 0) return;
          await stop();
          if (!stopping) start();
        }),
    },
  ],
});
await builder.watch({ delay: 300 });

process.on("SIGTERM", () => {
  stopping = true;
  void Promise.all([stop(), builder.dispose()]).then(() => process.exit(0));
});
