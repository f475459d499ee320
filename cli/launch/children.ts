import { spawn } from "node:child_process";
import { join } from "node:path";
import type { Environment } from "@/lib/host/config";
import { keepRunning, type ServiceName, type Supervised } from "../keep-running";
import { PACKAGE_ROOT } from "../package-root";
import { endChild, signal } from "../processes";

const GRACE_MS = 10_000;

export type Mode = "production" | "development";

/** What a web or a worker needs beyond the user's own variables. Paths are made absolute, as its folder may differ. */
export function childVariables(
  { home, workspace }: Environment,
  keys: { token: string; secret: string; databaseUrl: string },
  mode: Mode,
): NodeJS.ProcessEnv {
  return {
    NODE_ENV: mode,
    NEXT_TELEMETRY_DISABLED: "1",
    BELFRY_HOME: home,
    BELFRY_STARTED_IN: process.cwd(),
    BELFRY_WORKSPACE: workspace ?? "",
    BELFRY_TOKEN: keys.token,
    BELFRY_SECRET: keys.secret,
    DATABASE_URL: keys.databaseUrl,
  };
}

function supervise(
  name: ServiceName,
  [script = "", ...args]: string[],
  variables: NodeJS.ProcessEnv,
): Promise<Supervised> {
  const lifeline = join(PACKAGE_ROOT, "bin", "lifeline.cjs");
  return keepRunning({
    name,
    start() {
      const child = spawn(process.execPath, ["--require", lifeline, join(PACKAGE_ROOT, script), ...args], {
        cwd: PACKAGE_ROOT,
        env: { ...process.env, ...variables },
        // Its own process group: Ctrl-C reaches the launcher alone, which then stops things in order.
        detached: true,
        stdio: ["ignore", "inherit", "inherit", "ipc"],
      });
      // Whatever it started in that group (an MCP server, a compiler) goes with it.
      return child.once("exit", () => child.pid && signal(-child.pid, "SIGKILL"));
    },
    end: (child) => endChild(child, "SIGTERM", GRACE_MS),
  });
}

export function startChildren(environment: Environment, variables: NodeJS.ProcessEnv): Promise<Supervised[]> {
  const { port, host } = environment;
  const [worker, web] =
    variables.NODE_ENV === "production"
      ? [["dist/worker.js"], ["dist/web.js"]]
      : [["scripts/dev-worker.js"], ["node_modules/next/dist/bin/next", "dev", "-p", `${port}`, "-H", host]];
  return Promise.all([supervise("worker", worker, variables), supervise("web", web, variables)]);
}
