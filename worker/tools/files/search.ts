import path from "node:path";
import { LIMITS } from "@/lib/domain/limits";
import type { ToolResult } from "@/lib/domain/transcript";
import { boundsOf, resolveInWorkspace } from "@/lib/host/workspace/paths";
import { offThread } from "../thread/off-thread";
import { toolError, type WorkContext } from "../tool";
import { statOf } from "./replace-file";

/** What glob and grep share: the files under `folder` that match `glob`, or their lines that match `regex`. */
export async function search(
  { folder, glob, regex }: { folder: string; glob: string; regex: RegExp | null },
  { reach: { folder: workspace }, signal }: WorkContext,
): Promise<ToolResult> {
  const bounds = await boundsOf(workspace);
  const given = await resolveInWorkspace(workspace, folder);
  if (given !== bounds.root && !(await statOf(given))) {
    throw toolError(`${folder} doesn't exist. Leave path out to search the whole workspace.`);
  }
  // The pattern's leading folders are a path like any other: they narrow the walk, and must stay inside.
  // Brackets are taken literally there, as folders such as (group) and [id] are far commoner than their glob meaning.
  const [, base = "", rest = glob] = /^([^*?{!\\]*\/)(.*)$/s.exec(glob) ?? [];
  if (rest.split(/[/{},]/).includes("..")) throw toolError('A pattern can\'t lead out of its folder with "..".');
  const start = await resolveInWorkspace(workspace, path.resolve(given, base));
  if (!(await statOf(start))) return { text: "No matches." };
  // As in .gitignore, a pattern without a slash matches a name at any depth.
  const pattern = glob.includes("/") ? rest || "**" : `**/${glob}`;
  // A plain name may be a folder's, which stands for all that is in it.
  const request = { ...bounds, start, glob: /[*?{!]/.test(glob) ? pattern : [pattern, `${pattern}/**`], regex };
  const found = await offThread("scan", request, { seconds: LIMITS.searchSeconds, signal });
  if (!found) {
    throw toolError(
      `The search was stopped after ${LIMITS.searchSeconds} s. Simplify the pattern or give a narrower path.`,
    );
  }
  const lines = found.results.length > 0 ? found.results : ["No matches."];
  if (found.more) lines.push(`[Only the first ${LIMITS.searchResults} are shown. Narrow the pattern or the path.]`);
  if (found.skipped.length > 0) {
    lines.push(`[Skipped ${found.skipped.length} too large or unreadable: ${found.skipped.slice(0, 5).join(", ")}]`);
  }
  return { text: lines.join("\n") };
}
