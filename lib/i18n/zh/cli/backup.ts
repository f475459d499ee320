import type * as en from "@/lib/i18n/en/cli/backup";
import type { Translation } from "@/lib/i18n/translation";

export const backup: Translation<typeof en.backup> = {
  nothingThere: "{place} 中没有可备份的 Belfry 数据。",
  notAFile: "备份只能写入文件或文件夹。",
  beforeMigration: "升级前正在将记录备份到 {file}…",
  beforeMigrationFailed:
    "升级前的备份失败，因此数据库未升级。{cause} 如需跳过备份直接升级，请设置 BELFRY_UPGRADE_BACKUPS=0。",
  saved: "已保存 {rows} 条记录和默认工作区（{size}）。已存凭据仍是加密的，请另行保管 {key}。",
};

export const restore: Translation<typeof en.restore> = {
  rowsMissing: "备份已损坏：{table} 应有 {expected} 条记录，实际只有 {found} 条。",
  notWhole: "{file} 不是完整的 Belfry 备份（{cause}）。",
  stillRunning: "Belfry 正在使用这些数据。恢复前请先停止它以及所有 `belfry worker`。",
  holdsData: "{place} 中已有数据，未做任何更改。如需覆盖，请加上 --force。",
  otherSecret: "该备份使用了另一个 BELFRY_SECRET。请用原来的密钥启动 Belfry，或在设置中重新输入已存的凭据。",
  done: "已恢复 {time} 的备份。",
  recordsDone: "已恢复 {time} 的记录。该备份不含工作区，文件保持原样。",
  badPath: "备份已损坏：{path} 不在其工作区内。",
  cannotMove: "无法移动工作区的文件：{cause}",
  unsettled: "有一次恢复尚未结束。如果它已中断，请用同一个数据库启动 Belfry，届时会完成或撤销它。",
  finishedLater: "上次恢复在提交后中断，现已完成。",
  undone: "上次恢复中途中断，现已撤销。记录和工作区均与恢复前一致。",
  unfinishedFiles: "未完成的恢复所带来的文件已移至 {folder}。",
  previousWorkspace: "原工作区已移至 {folder}。",
  confirm: "要覆盖 {place} 中的数据吗？",
};
