import type pg from "pg";
import type { Environment } from "@/lib/host/config";
import { decrypt } from "@/lib/host/secrets";
import { adoptSecret } from "../backup/session";
import { withConnection } from "../connect";
import { knownSecret, reachableDatabase } from "../home";
import { appliedMigrations, pendingAfter } from "../migrate";
import { countLiveWorkers } from "../workers";
import { fault, type Finding, fine, warning } from "./finding";

const SKEW_SECONDS = 2;

async function checkServer(client: pg.Client): Promise<Finding[]> {
  const { rows } = await client.query<{ version: string; now: Date; fsync: string; used: number; most: number }>(`
    SELECT split_part(current_setting('server_version'), ' ', 1) AS version, now(), current_setting('fsync') AS fsync,
      (SELECT sum(numbackends)::int FROM pg_stat_database) AS used, current_setting('max_connections')::int AS most`);
  return rows.flatMap(({ version, now, fsync, used, most }) => {
    const skew = Math.round(Math.abs(now.getTime() - Date.now()) / 1000);
    return [
      fine("database", `The database answers (Postgres ${version}).`, `数据库正常（Postgres ${version}）。`),
      skew > SKEW_SECONDS &&
        warning(
          "clock",
          `The database's clock is ${skew} s from ours. Turn on NTP.`,
          `数据库时钟相差 ${skew} 秒，请启用 NTP。`,
        ),
      fsync === "off" &&
        warning(
          "fsync",
          "fsync is off, so a power cut can lose work. Turn it on.",
          "fsync 已关闭，断电可能丢失数据，请开启。",
        ),
      used > most * 0.8 &&
        warning(
          "connections",
          `${used} of ${most} connections are in use. Raise max_connections.`,
          `已使用 ${used}/${most} 个连接，请调大 max_connections。`,
        ),
    ].filter((found) => found !== false);
  });
}

async function checkWorkers(client: pg.Client): Promise<Finding[]> {
  const live = await countLiveWorkers(client);
  if (live === 0) {
    return [
      fault(
        "workers",
        "No worker is alive, so nothing runs or fires. Start `belfry` or `belfry worker`.",
        "没有存活的工作进程，任务不会运行或触发。请启动 `belfry` 或 `belfry worker`。",
      ),
    ];
  }
  const bare = await client.query<{ host: string }>(`SELECT DISTINCT "host" FROM "Worker" WHERE NOT "sandbox"`);
  const hosts = bare.rows.map((row) => row.host).join(", ");
  return [
    fine("workers", `Workers alive: ${live}.`, `存活的工作进程：${live} 个。`),
    hosts
      ? warning(
          "sandbox",
          `The sandbox doesn't work on ${hosts}, so every shell command needs approval. Install bubblewrap and allow user namespaces.`,
          `${hosts} 上沙箱不可用，每条命令都需要审批。请安装 bubblewrap 并允许用户命名空间。`,
        )
      : fine("sandbox", "Shell commands run in a sandbox.", "命令在沙箱中运行。"),
  ];
}

async function checkCredentials(client: pg.Client, secret: string | null): Promise<Finding[]> {
  if (!secret) return [];
  adoptSecret(secret);
  const { rows } = await client.query<{ name: string; secret: string }>(`
    SELECT "key" AS name, "secret" FROM "Setting" WHERE "secret" IS NOT NULL
    UNION ALL SELECT "name", "secret" FROM "Channel"
    UNION ALL SELECT "id", "triggerSecret" FROM "Schedule" WHERE "triggerSecret" IS NOT NULL AND "deletedAt" IS NULL`);
  const locked = rows.flatMap((row) => (decrypt(row.secret) === null ? [row.name] : [])).join(", ");
  if (!locked) return [];
  return [
    fault(
      "credentials",
      `Stored with another BELFRY_SECRET: ${locked}. Set the old one, or enter them again.`,
      `以下凭据由另一个 BELFRY_SECRET 加密：${locked}。请换回原密钥，或重新输入。`,
    ),
  ];
}

export async function checkDatabase(environment: Environment): Promise<Finding[]> {
  const url = reachableDatabase(environment);
  // The app's check says that Belfry isn't running.
  if (!url) return [];
  return withConnection(url, async (client) => {
    const server = await checkServer(client);
    const pending = pendingAfter(await appliedMigrations(client)).join(", ");
    if (pending) {
      return [...server, warning("migrations", `The next start applies ${pending}.`, `下次启动时将应用 ${pending}。`)];
    }
    return [...server, ...(await checkWorkers(client)), ...(await checkCredentials(client, knownSecret(environment)))];
  });
}
