import { createReadStream, writeFileSync } from "node:fs";
import { LIMITS } from "@/lib/domain/limits";
import type { Schedule } from "@/lib/domain/wire/schedule";
import type { Address } from "../home-lock";
import { note, problem } from "../terminal";
import { call } from "./api";
import { oneLine, printJson, table } from "./print";

interface Imported {
  imported: Schedule[];
  skipped: { name: string; why: string }[];
}

async function readCapped(file: string): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (file === "-" ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMITS.requestBytes) {
      const limit = LIMITS.requestBytes / 1e6;
      throw problem(`${file} is over the limit of ${limit} MB.`, `${file} 超过了 ${limit} MB 的上限。`, "too_large");
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function importSchedules(
  address: Address,
  file: string,
  { dryRun = false, json }: { dryRun?: boolean; json?: boolean },
): Promise<void> {
  const answer = await call<Imported>(address, `/schedules/import?dry_run=${dryRun}`, await readCapped(file));
  if (json) return printJson(answer);
  const { imported, skipped } = answer;
  if (imported.length > 0) console.log(table(imported.map(({ name, description }) => ["+", name, description])));
  for (const { name, why } of skipped) console.log(`-  ${oneLine(name, 48)}: ${oneLine(why, 400)}`);
  const paused = imported.filter((schedule) => !schedule.enabled).length;
  if (dryRun) {
    note(
      `Would import ${imported.length} and skip ${skipped.length}. Nothing was stored.`,
      `将导入 ${imported.length} 个，跳过 ${skipped.length} 个。未保存任何内容。`,
    );
  } else {
    note(
      `Imported ${imported.length} (${paused} paused until you switch them on) and skipped ${skipped.length}.`,
      `已导入 ${imported.length} 个（其中 ${paused} 个需手动启用），跳过 ${skipped.length} 个。`,
    );
  }
}

export async function exportSchedules(address: Address, file: string): Promise<void> {
  const exported = await call<unknown>(address, "/schedules/export");
  if (file === "-") return printJson(exported);
  writeFileSync(file, `${JSON.stringify(exported, null, 2)}\n`);
  note(`Wrote ${file}.`, `已写入 ${file}。`);
}
