import { existsSync } from "node:fs";
import path from "node:path";
import { INSTRUCTION_PATHS } from "@/lib/host/workspace/instruction-paths";
import { boundsOf, isWithin, realTarget, resolveInWorkspace } from "@/lib/host/workspace/paths";
import { controlsOf, findIndirect, readStates, toBytes } from "./git-files";

/** The folders from the file's own up to the root. */
function foldersAbove(root: string, target: string): string[] {
  return target === root ? [] : [path.dirname(target), ...foldersAbove(root, path.dirname(target))];
}

/** Whether a file steers later runs, or is one that git reads as configuration or runs. */
export async function isProtected(workspace: string, given: string): Promise<boolean> {
  const [{ root }, target] = await Promise.all([boundsOf(workspace), resolveInWorkspace(workspace, given)]);
  // Without regard to case, which some file systems ignore.
  const isTarget = (at: string): boolean => isWithin(at.toLowerCase(), toBytes(target).toLowerCase());
  // It would make its folder a bare repository, and a file beside it that repository's config.
  if (path.basename(target) === "HEAD") return true;

  const instructions = await Promise.all(INSTRUCTION_PATHS.map((name) => realTarget(path.join(root, name))));
  const gitFolders = foldersAbove(root, target)
    .flatMap((folder) => [folder, path.join(folder, ".git")])
    .filter((folder) => existsSync(path.join(folder, "HEAD")));
  const controls = controlsOf(gitFolders.map(toBytes));
  const indirect = await findIndirect(root, await readStates(controls));
  return [...instructions.map(toBytes), ...controls, ...indirect].some(isTarget);
}
