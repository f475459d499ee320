import { accessSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { extract } from "tar";
import { messageOf } from "@/lib/domain/errors";
import type { Environment } from "@/lib/host/config";
import { decrypt } from "@/lib/host/secrets";
import { defaultWorkspace, knownSecret } from "../home";
import { runningLauncher } from "../home-lock";
import { appliedMigrations, beginMigrating, pendingAfter } from "../migrate";
import { canAsk, confirm, note, problem } from "../terminal";
import { countLiveWorkers } from "../workers";
import { loadRecords } from "./load";
import { Manifest, MANIFEST_FILE } from "./manifest";
import { adoptSecret, withDatabase, withScratch } from "./session";
import { UNHURRIED } from "./tables";
import { holdsFiles, replaceWorkspace, restoreLinks } from "./workspace";

async function unpack(file: string, folder: string): Promise<Manifest> {
  accessSync(file);
  try {
    await extract({
      file,
      cwd: folder,
      strict: true,
      preserveOwner: false,
      // Transcripts repeat themselves, and an honest backup can beat the default ratio.
      maxDecompressionRatio: Infinity,
      filter: (_path, entry) => "type" in entry && (entry.type === "File" || entry.type === "Directory"),
    });
    if (!existsSync(join(folder, MANIFEST_FILE))) throw new Error(`no ${MANIFEST_FILE}`);
    const manifest = Manifest.safeParse(JSON.parse(readFileSync(join(folder, MANIFEST_FILE), "utf8")));
    if (!manifest.success) throw new Error(`unknown format of ${MANIFEST_FILE}`);
    return manifest.data;
  } catch (error) {
    if (error instanceof Error && "syscall" in error) throw error;
    throw problem(
      `${file} isn't a whole Belfry backup (${messageOf(error)}).`,
      `${file} 不是完整的 Belfry 备份（${messageOf(error)}）。`,
      "invalid",
    );
  }
}

function stillRunning(): Error {
  return problem(
    "Belfry is running on this data. Stop it, and every `belfry worker`, before restoring.",
    "Belfry 正在使用这些数据。恢复前请先停止它以及所有 `belfry worker`。",
    "conflict",
  );
}

/** Anything a person made. The Inbox, the one thread of a new database, doesn't count. */
async function holdsRecords(client: pg.Client): Promise<boolean> {
  if ((await appliedMigrations(client)).length === 0) return false;
  if ((await countLiveWorkers(client)) > 0) throw stillRunning();
  const { rowCount } = await client.query(`
    (SELECT FROM "Thread" OFFSET 1) UNION ALL SELECT FROM "InboxItem" UNION ALL SELECT FROM "Schedule"
    UNION ALL SELECT FROM "Setting" UNION ALL SELECT FROM "Channel" LIMIT 1`);
  return rowCount === 1;
}

async function requireConsent(place: string): Promise<void> {
  const question = { en: `Replace the data in ${place}?`, zh: `要覆盖 ${place} 中的数据吗？` };
  if (canAsk() && (await confirm(question))) return;
  throw problem(
    `${place} already holds data, and nothing was changed. Add --force to replace it.`,
    `${place} 中已有数据，未做任何更改。如需覆盖，请加上 --force。`,
    "conflict",
  );
}

function reportCredentials(environment: Environment, { secret_check: check }: Manifest): void {
  const secret = knownSecret(environment);
  if (secret) adoptSecret(secret);
  if (check === null || (secret && decrypt(check) !== null)) return;
  note(
    "The backup was made with another BELFRY_SECRET. Start Belfry with that one, or enter any stored keys again in Settings.",
    "该备份使用了另一个 BELFRY_SECRET。请用原来的密钥启动 Belfry，或在设置中重新输入已存的凭据。",
  );
}

/** The records go in as one commit, so a restore that fails leaves what was there. */
export async function restore(environment: Environment, file: string, { force }: { force?: boolean }): Promise<void> {
  const { home, databaseUrl } = environment;
  const workspace = defaultWorkspace(home);
  if (runningLauncher(home)) throw stillRunning();
  await withScratch(home, async (folder) => {
    const manifest = await unpack(file, folder);
    pendingAfter(manifest.migrations);
    mkdirSync(join(folder, "workspace"), { recursive: true });
    restoreLinks(join(folder, "workspace"), manifest.links);

    await withDatabase(environment, { alone: true }, async (client) => {
      await client.query(UNHURRIED);
      await beginMigrating(client);
      pendingAfter(await appliedMigrations(client));
      const records = await holdsRecords(client);
      if (!force && (records || holdsFiles(workspace))) {
        await requireConsent(records && databaseUrl ? `${client.host}:${client.port}/${client.database}` : home);
      }
      await loadRecords(client, join(folder, "tables"), manifest);
      await client.query("COMMIT");
      replaceWorkspace(workspace, join(folder, "workspace"));
    });
    note(`Restored the backup of ${manifest.created_at}.`, `已恢复 ${manifest.created_at} 的备份。`);
    reportCredentials(environment, manifest);
  });
}
