import type { FileHandle } from "node:fs/promises";
import { decodeText } from "@/lib/domain/decode-text";
import { codeOf, isMissing, openResolved } from "@/lib/host/workspace/paths";
import { toolError } from "../tool";

const CAUSES: Record<string, string> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EISDIR: "it is a folder; give the path of a file",
  ENOTDIR: "a part of the path is a file, not a folder",
  EEXIST: "a part of the path is a file, not a folder",
  ENXIO: "it isn't a regular file",
};

/** Puts a failure of the file system in words that a model can act on. Other errors pass through. */
export function fileError(error: unknown, shown: string): unknown {
  const cause = CAUSES[codeOf(error) ?? ""];
  return cause ? toolError(`Can't use ${shown}: ${cause}.`) : error;
}

/** Lends `consume` a file known to be regular and to hold text. */
export async function withTextFile<Result>(
  resolved: string,
  shown: string,
  consume: (file: FileHandle, size: number) => Promise<Result>,
): Promise<Result> {
  const file = await openResolved(resolved).catch((error: unknown) => {
    throw isMissing(error)
      ? toolError(`${shown} doesn't exist. Find the right path with glob.`)
      : fileError(error, shown);
  });
  try {
    const stats = await file.stat();
    if (stats.isDirectory()) throw toolError(`${shown} is a folder. List its files with glob.`);
    if (!stats.isFile()) throw toolError(`${shown} is a pipe or a device, not a regular file.`);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(8192), 0, 8192, 0);
    if (decodeText(buffer.subarray(0, bytesRead)).includes("\0")) {
      throw toolError(`${shown} (${stats.size} bytes) is binary, not text. Convert it with bash first.`);
    }
    return await consume(file, stats.size);
  } finally {
    await file.close();
  }
}
