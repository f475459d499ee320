import type { Tx } from "@/lib/db/client";
import { toExportFile } from "@/lib/domain/import/belfry";
import { getSchedules } from "./schedules";

/** Every listed schedule, oldest first, as a file that imports again. */
export async function exportSchedules(tx: Tx): Promise<string> {
  const rows = await tx.schedule.findMany({ where: { endedAt: null }, select: { id: true } });
  const ids = rows.map(({ id }) => id);
  return `${JSON.stringify(toExportFile(await getSchedules(tx, ids)), null, 2)}\n`;
}
