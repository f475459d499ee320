import { realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join, relative, sep } from "node:path";
import { invalid } from "@/lib/domain/errors";
import { config } from "./config";

function holds(outer: string, inner: string): boolean {
  return relative(outer, inner).split(sep)[0] !== "..";
}

async function realFolder(path: string): Promise<string> {
  const real = await realpath(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EACCES"
      ? invalid("workspace", "host.workspace.notAllowed", { path })
      : invalid("workspace", "host.workspace.missing", { path });
  });
  if ((await stat(real)).isDirectory()) return real;
  throw invalid("workspace", "host.workspace.notFolder", { path });
}

/** The real path of a folder as it was typed or dragged in, if agents may work there. */
export async function chooseWorkspace(typed: string): Promise<string> {
  const path = typed
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2")
    .replaceAll("\\ ", " ")
    .replace(/^([~～]|\$HOME)(?=\/|$)/, () => homedir());
  if (!isAbsolute(path)) {
    throw invalid("workspace", "host.workspace.notAbsolute");
  }
  const folder = await realFolder(path);
  const home = await realpath(config().home);
  if (holds(folder, home) || (holds(home, folder) && !holds(join(home, "workspace"), folder))) {
    throw invalid("workspace", "host.workspace.holdsData", { home });
  }
  return folder;
}
