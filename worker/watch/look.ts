import { createHash } from "node:crypto";
import { isRefusal } from "@/lib/domain/errors";
import { LIMITS } from "@/lib/domain/limits";
import type { Settings } from "@/lib/domain/settings";
import { clip, storable } from "@/lib/domain/text";
import { redact } from "@/lib/host/secrets";
import { sandboxWorks } from "@/worker/tools/sandbox";
import { runShell } from "@/worker/tools/shell/run-shell";
import { download } from "@/worker/tools/web/download";
import { readable } from "@/worker/tools/web/readable";

interface Watch {
  watchUrl: string | null;
  watchCommand: string | null;
  /** Whether the owner approved running the command outside the sandbox. */
  unsandboxed: boolean;
}

/** What a watch sees now, as text that is the same whenever the state is. A failure is a state like any other. */
export async function look(watch: Watch, settings: Settings, signal: AbortSignal): Promise<string> {
  const looking = watch.watchUrl ? lookAtUrl(watch.watchUrl, signal) : lookAtCommand(watch, settings.workspace, signal);
  const state = await looking.catch((error: unknown) => {
    if (isRefusal(error)) return `Not checked: ${error.message}`;
    throw error;
  });
  const text = storable(redact(state)).trimEnd();
  // The digest lets a change past the cut count too.
  return text.length <= LIMITS.watchChars
    ? text
    : `${clip(text, LIMITS.watchChars)}\n[Cut. Digest of all of it: ${digest(text)}]`;
}

async function lookAtUrl(url: string, signal: AbortSignal): Promise<string> {
  const page = await download(url, signal);
  // Without the cause or an error page's text: both vary within one outage, which should be one change.
  if ("unreachable" in page)
    return /CERT|TLS|SSL|VERIFY/.test(page.unreachable) ? `Unreachable (${page.unreachable})` : "Unreachable";
  if (page.status >= 500 && page.contentType.includes("html")) return `HTTP ${page.status}`;
  // Link targets often carry tokens that change with every load.
  const text = await readable(page, false, signal);
  return `HTTP ${page.status}\n${text ?? `[${page.body.length} bytes of ${page.contentType || "data"}, digest ${digest(page.body)}]`}`;
}

async function lookAtCommand(
  { watchCommand, unsandboxed }: Watch,
  workspace: string,
  signal: AbortSignal,
): Promise<string> {
  if (!unsandboxed && !(await sandboxWorks())) {
    return "Not checked: this worker has no sandbox, and the command isn't approved to run without one. Install bubblewrap, or set the command again and approve it.";
  }
  const seconds = LIMITS.watchSeconds;
  const { exitCode, output } = await runShell({
    command: watchCommand ?? "",
    workspace,
    sandboxed: !unsandboxed,
    seconds,
    signal,
  });
  return exitCode === null ? `Timed out after ${seconds} s` : `Exit code ${exitCode}\n${output}`;
}

function digest(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}
