import { statfs } from "node:fs/promises";

/** What a user who isn't root may still write to the disk that holds `folder`. */
export async function freeMb(folder: string): Promise<number> {
  const { bavail, bsize } = await statfs(folder);
  return Math.floor((bavail * bsize) / 1e6);
}
