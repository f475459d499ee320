import { realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join, relative, sep } from "node:path";
import { invalidInline } from "@/lib/domain/errors";
import { config } from "./config";

function holds(outer: string, inner: string): boolean {
  return relative(outer, inner).split(sep)[0] !== "..";
}

async function realFolder(path: string): Promise<string> {
  const real = await realpath(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EACCES"
      ? invalidInline("workspace", `Belfry isn't allowed to open ${path}.`, `Belfry 没有权限打开 ${path}。`)
      : invalidInline(
          "workspace",
          `There is no folder ${path} on the machine that runs Belfry.`,
          `运行 Belfry 的机器上没有文件夹 ${path}。`,
        );
  });
  if ((await stat(real)).isDirectory()) return real;
  throw invalidInline("workspace", `${path} is a file, not a folder.`, `${path} 是文件，不是文件夹。`);
}

/** The real path of a folder as it was typed or dragged in, if agents may work there. */
export async function chooseWorkspace(typed: string): Promise<string> {
  const path = typed
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2")
    .replaceAll("\\ ", " ")
    .replace(/^([~～]|\$HOME)(?=\/|$)/, () => homedir());
  if (!isAbsolute(path)) {
    throw invalidInline("workspace", "Give the whole path, starting with / or ~.", "请填写以 / 或 ~ 开头的完整路径。");
  }
  const folder = await realFolder(path);
  const home = await realpath(config().home);
  if (holds(folder, home) || (holds(home, folder) && !holds(join(home, "workspace"), folder))) {
    throw invalidInline(
      "workspace",
      `That would open Belfry's data folder (${home}), with its keys, to agents. Choose a folder outside it, such as one project's.`,
      `这会把 Belfry 的数据文件夹（${home}）及其中的密钥暴露给智能体。请选择与它无关的文件夹，例如某个项目的文件夹。`,
    );
  }
  return folder;
}
