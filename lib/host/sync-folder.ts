import { open } from "node:fs/promises";

/** Makes the names in a folder survive a power cut: syncing a file saves its bytes, but not the entry that names it. */
export async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder, "r");
  try {
    await handle.sync();
  } catch (error) {
    // Some network and shared file systems can't sync a folder, and say so this way.
    if ((error as NodeJS.ErrnoException).code !== "EINVAL") throw error;
  } finally {
    await handle.close();
  }
}
