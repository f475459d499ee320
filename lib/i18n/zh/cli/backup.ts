import type * as en from "@/lib/i18n/en/cli/backup";
import type { Translation } from "@/lib/i18n/translation";

export const backup: Translation<typeof en.backup> = {
  nothingThere: "{place} 中没有可备份的 Belfry 数据。",
  notAFile: "备份只能写入文件或文件夹。",
  saved: "已保存 {rows} 条记录和默认工作区（{size}）。已存凭据仍是加密的，请另行保管 {key}。",
};

export const restore: Translation<typeof en.restore> = {
  rowsMissing: "备份已损坏：{table} 应有 {expected} 条记录，实际只有 {found} 条。",
  notWhole: "{file} 不是完整的 Belfry 备份（{cause}）。",
  stillRunning: "Belfry 正在使用这些数据。恢复前请先停止它以及所有 `belfry worker`。",
  holdsData: "{place} 中已有数据，未做任何更改。如需覆盖，请加上 --force。",
  otherSecret: "该备份使用了另一个 BELFRY_SECRET。请用原来的密钥启动 Belfry，或在设置中重新输入已存的凭据。",
  done: "已恢复 {time} 的备份。",
  previousWorkspace: "原工作区已移至 {folder}。",
  confirm: "要覆盖 {place} 中的数据吗？",
};
