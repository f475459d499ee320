import type * as en from "@/lib/i18n/en/cli/doctor";
import type { Translation } from "@/lib/i18n/translation";

export const doctor: Translation<typeof en.doctor> = {
  workspace: "工作区：{folder}。",
  workspaceMissing: "工作区 {folder} 不存在。请创建它，或另选一个。",
  notRunning: "Belfry 未在运行。请用 `belfry` 启动。",
  webAnswers: "网页服务正常：{url}。",
  model: "模型：{model}。",
  noModel: "尚未连接模型，目前只能使用提醒。请在设置中连接，或设置 BELFRY_MODEL 及其密钥。",
  databaseAnswers: "数据库正常（Postgres {version}）。",
  clockSkew: "数据库时钟相差 {skew} 秒，请启用 NTP。",
  fsyncOff: "fsync 已关闭，断电可能丢失数据，请开启。",
  connections: "已使用 {used}/{most} 个连接，请调大 max_connections。",
  noWorker: "没有存活的工作进程，任务不会运行或触发。请启动 `belfry` 或 `belfry worker`。",
  workers: "存活的工作进程：{count} 个。",
  noSandbox: "{hosts} 上沙箱不可用，每条命令都需要审批。请安装 bubblewrap 并允许用户命名空间。",
  sandbox: "命令在沙箱中运行。",
  otherSecret: "以下凭据由另一个 BELFRY_SECRET 加密：{names}。请换回原密钥，或重新输入。",
  pendingMigrations: "下次启动时将应用 {names}。",
  versions: "{versions}，时区 {zone}。",
  keysReadable: "其他用户可读取密钥。请运行：chmod 600 {files}",
  home: "数据文件夹：{home}。",
  diskFree: "磁盘剩余 {gb} GB。",
  diskLow: "{home} 仅剩 {mb} MB，请释放空间。",
  postgres: "Postgres {major} 位于 {bin}。",
  noPostgres: "未安装 Postgres {wanted}。`belfry` 启动时会尝试安装。",
};
