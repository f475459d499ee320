import { isRefusal, messageOf } from "@/lib/domain/errors";
import { locale, t } from "./terminal";

/** One line for whatever a person can mend. Anything else is a bug, and keeps its stack. */
export function explain(error: unknown): string {
  if (isRefusal(error)) return error.words[locale()];
  if (!(error instanceof Error)) return String(error);
  const { code, path, syscall } = error as NodeJS.ErrnoException;
  // 53100 is Postgres's disk_full.
  if (code === "ENOSPC" || code === "EDQUOT" || code === "53100") {
    return path ? t("system.diskFullAt", { path }) : t("system.diskFull");
  }
  if (path && (code === "EACCES" || code === "EPERM" || code === "EROFS")) {
    return t("system.notAllowed", { path, code });
  }
  if (path && code === "ENOENT") return t("system.missing", { path });
  if (path && (code === "ENOTDIR" || code === "EEXIST")) {
    return t("system.fileInTheWay", { path });
  }
  if ("severity" in error) return t("system.postgres", { message: error.message });
  return syscall ? messageOf(error) : (error.stack ?? error.message);
}
