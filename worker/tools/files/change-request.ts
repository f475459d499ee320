import { structuredPatch } from "diff";
import type { ApprovalRequest } from "@/lib/domain/approval/request";
import { LIMITS } from "@/lib/domain/limits";
import { clip } from "@/lib/domain/text";
import type { Preview } from "@/lib/domain/wire/approval";
import { redact } from "@/lib/host/secrets";

type FilePreview = Extract<Preview, { kind: "file" }>;
type Diff = Pick<FilePreview, "diff" | "omitted_lines">;

/** Bounds the time that comparing takes. A file with more changes is shown as wholly rewritten. */
const MAX_EDITS = 500;

function marked(mark: string, text: string): string[] {
  const lines = text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
  return lines.map((line) => mark + line);
}

function fitted(lines: string[], chars: number): Diff {
  const whole = lines.join("\n");
  const diff = clip(whole, chars);
  return { diff, omitted_lines: diff === whole ? 0 : lines.length - diff.split("\n").length + 1 };
}

function diffOf(before: string, after: string): Diff {
  const options = { context: 3, maxEditLength: MAX_EDITS, stripTrailingCr: true };
  const patch = structuredPatch("", "", before, after, "", "", options);
  if (patch) {
    const lines = patch.hunks.flatMap((hunk) => ["…", ...hunk.lines.map((line) => line.replace(/\r$/, ""))]);
    // The library marks a missing last line end with an English sentence.
    return fitted(
      lines.slice(1).filter((line) => !line.startsWith("\\")),
      LIMITS.diffChars,
    );
  }
  // The old text gets a share of its own, so that it can't crowd out the new.
  const old = fitted(marked("-", before), LIMITS.diffChars / 4);
  const fresh = fitted(marked("+", after), LIMITS.diffChars - old.diff.length);
  const diff = [old.diff, fresh.diff].filter(Boolean).join("\n");
  return { diff, omitted_lines: old.omitted_lines + fresh.omitted_lines };
}

/** Asks to change one file, by its workspace-relative path. `before` is null if what it holds can't be shown. */
export function changeRequest(
  change: FilePreview["change"],
  path: string,
  before: string | null,
  after: string,
): ApprovalRequest {
  const diff = diffOf(redact(before ?? ""), redact(after));
  const preview = { kind: "file", change, path, ...diff, old_unreadable: before === null } as const;
  return { kind: "file", subject: path, preview };
}
