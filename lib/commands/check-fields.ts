import { z } from "zod";
import { type Action, ACTIONS } from "@/lib/domain/actions";
import { invalid } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";

export const CHECK_OPTIONS = {
  check_command: z
    .string()
    .trim()
    .max(LIMITS.commandChars)
    .optional()
    .describe("Must succeed for the work to count as done"),
  check_frozen: z
    .array(z.string().trim().max(LIMITS.frozenGlobChars))
    .max(LIMITS.frozenGlobs)
    .optional()
    .describe("Globs of files that the work must not change"),
};

/** A glob that can match nothing in the workspace would make a check that always passes. */
const LEAVES_WORKSPACE = /^!?(\/|~\/)|(^!?|[/{,])\.\.($|[/},])/;

interface CheckInput {
  action?: Action;
  check_command?: string | null;
  check_frozen?: string[] | null;
}

/** The columns to write. Undefined leaves one as it is. */
export function checkColumns({ action, check_command: command, check_frozen: given }: CheckInput): {
  checkCommand?: string | null;
  checkFrozen?: string[];
} {
  const globs = [...new Set(given)].filter(Boolean);
  if (action && !ACTIONS[action].callsModel && (command || globs.length > 0)) {
    throw invalid(command ? "check_command" : "check_frozen", "review.needsAgent");
  }
  const onlyExceptions = globs.length > 0 && globs.every((glob) => glob.startsWith("!"));
  if (onlyExceptions || globs.some((glob) => LEAVES_WORKSPACE.test(glob)))
    throw invalid("check_frozen", "review.badGlob");
  return { checkCommand: command, checkFrozen: given === undefined ? undefined : globs };
}
