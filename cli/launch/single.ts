import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Environment } from "@/lib/host/config";
import { ownSecret, ownToken, prepareWorkspace, reachableDatabase } from "../home";
import { runningLauncher } from "../home-lock";
import { PACKAGE_ROOT } from "../package-root";
import { localUrl, requirePort } from "../ports";
import { note, problem } from "../terminal";
import { buildIfStale } from "./build";
import { childVariables } from "./children";
import { prepareDatabase } from "./prepare-database";

/** Turns this very process into a web or a worker, so that whatever supervises it signals the real thing. */
export async function become(role: "web" | "worker", environment: Environment): Promise<void> {
  const { home, host, port } = environment;
  const databaseUrl = reachableDatabase(environment);
  if (!databaseUrl) {
    throw problem("unavailable", "start.needsDatabase", { role, home });
  }
  prepareWorkspace(environment);
  if (role === "web") await requirePort(environment);
  await prepareDatabase(environment, databaseUrl);
  await buildIfStale(role);
  const token = environment.token ?? runningLauncher(home)?.token ?? ownToken(environment);
  const keys = { token, secret: ownSecret(environment), databaseUrl };
  Object.assign(process.env, childVariables(environment, keys, "production"));
  await import(pathToFileURL(join(PACKAGE_ROOT, "dist", `${role}.js`)).href);
  if (role === "web") {
    const url = localUrl(host, port);
    note("start.webAt", { url });
  }
}
