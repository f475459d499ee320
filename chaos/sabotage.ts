import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

const unlocked = (id: string): string => `tx.thread.findUniqueOrThrow({ where: { id: ${id} } })`;

/** Edits made to the source as it is bundled, so that the product needs no switch that turns a safeguard off. */
export const SAFEGUARDS = {
  fence: {
    file: /lib\/engine\/runs\/fence\.ts$/,
    edits: [[` AND "epoch" = \${claim.epoch} AND "status" = 'running'`, ""]],
  },
  // A conversation is the parent of a chat's subagents, and its lock also covers every task under it.
  "parent-lock": {
    file: /lib\/engine\/lock\.ts$/,
    edits: [
      ["lockReader(tx, ref.conversationId)", unlocked("ref.conversationId")],
      ["lockThread(tx, ref.parentId)", unlocked("ref.parentId")],
    ],
  },
} satisfies Record<string, { file: RegExp; edits: [string, string][] }>;

export type Safeguard = keyof typeof SAFEGUARDS;

export function without(safeguard: Safeguard): Plugin {
  const { file, edits } = SAFEGUARDS[safeguard];
  return {
    name: `without ${safeguard}`,
    setup(build) {
      build.onLoad({ filter: file }, async ({ path }) => {
        let contents = await readFile(path, "utf8");
        for (const [from, to] of edits) {
          if (!contents.includes(from)) throw new Error(`${path} no longer holds: ${from}`);
          contents = contents.replace(from, to);
        }
        return { contents, loader: "ts" };
      });
    },
  };
}
