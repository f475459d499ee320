import { isRefusal, messageOf } from "@/lib/domain/errors";
import { locale, t } from "./terminal";

/** One line for whatever a person can mend. Anything else is a bug, and keeps its stack. */
export function explain(error: unknown): string {
  if (isRefusal(error)) return error.words[locale()];
  if (!(error instanceof Error)) return String(error);
  const { code, path, syscall } = error as NodeJS.ErrnoException;
  // 53100 is Postgres's disk_full.
  if (code === "ENOSPC" || code === "EDQUOT" || code === "53100") {
    return t(
      `The disk is full${path ? ` at ${path}` : ""}. Free some space and try again.`,
      `磁盘已满${path ? `（${path}）` : ""}。请释放空间后重试。`,
    );
  }
  if (path && (code === "EACCES" || code === "EPERM" || code === "EROFS")) {
    return t(`This user isn't allowed to use ${path} (${code}).`, `当前用户无权使用 ${path}（${code}）。`);
  }
  if (path && code === "ENOENT") return t(`${path} doesn't exist.`, `${path} 不存在。`);
  if (path && (code === "ENOTDIR" || code === "EEXIST")) {
    return t(`${path} can't be a folder: a file is in the way.`, `${path} 无法作为文件夹：路径上有同名文件。`);
  }
  if ("severity" in error) return t(`Postgres says: ${error.message}`, `Postgres 报错：${error.message}`);
  return syscall ? messageOf(error) : (error.stack ?? error.message);
}
