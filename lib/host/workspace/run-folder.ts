import path from "node:path";
import type { Reach } from "@/lib/domain/reach";
import type { Settings } from "@/lib/domain/settings";
import { config } from "@/lib/host/config";

/** A folder inside the data folder is stored relative to it, so that it is still found after a move or a restore. */
export function storedFolder({ folder }: Reach): string {
  const { home } = config();
  return folder.startsWith(home + path.sep) ? path.relative(home, folder) : folder;
}

/** A run that has stored no folder yet works in the current workspace. */
export function reachOf(run: { folder: string | null }, settings: Pick<Settings, "workspace">): Reach {
  return { folder: run.folder === null ? settings.workspace : path.resolve(config().home, run.folder) };
}
