import { statfs } from "node:fs/promises";

/** What a user who isn't root may still write to the disk that holds `folder`. */
export async function freeBytes(folder: string): Promise<number> {
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize;
}

export async function freeMb(folder: string): Promise<number> {
  return Math.floor((await freeBytes(folder)) / 1e6);
}
