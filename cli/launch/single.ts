import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Environment } from "@/lib/host/config";
import { ownSecret, ownToken, prepareWorkspace, reachableDatabase } from "../home";
import { runningLauncher } from "../home-lock";
import { migrate } from "../migrate";
import { PACKAGE_ROOT } from "../package-root";
import { localUrl, requirePort } from "../ports";
import { note, problem } from "../terminal";
import { buildIfStale } from "./build";
import { childVariables } from "./children";

/** Turns this very process into a web or a worker, so that whatever supervises it signals the real thing. */
export async function become(role: "web" | "worker", environment: Environment): Promise<void> {
  const { home, host, port } = environment;
  const databaseUrl = reachableDatabase(environment);
  if (!databaseUrl) {
    throw problem(
      `\`belfry ${role}\` needs a database: set DATABASE_URL, or first start \`belfry\` on ${home}.`,
      `\`belfry ${role}\` 需要数据库：请设置 DATABASE_URL，或先在 ${home} 上启动 \`belfry\`。`,
    );
  }
  prepareWorkspace(environment);
  if (role === "web") await requirePort(environment);
  await migrate(databaseUrl);
  await buildIfStale(role);
  const token = environment.token ?? runningLauncher(home)?.token ?? ownToken(environment);
  const keys = { token, secret: ownSecret(environment), databaseUrl };
  Object.assign(process.env, childVariables(environment, keys, "production"));
  await import(pathToFileURL(join(PACKAGE_ROOT, "dist", `${role}.js`)).href);
  if (role === "web") {
    const url = localUrl(host, port);
    note(
      `The web is on ${url}. \`belfry link\` prints the sign-in link.`,
      `网页服务位于 ${url}。\`belfry link\` 可显示登录链接。`,
    );
  }
}
