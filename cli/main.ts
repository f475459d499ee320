// Each command's code is imported when it runs, which keeps the long-lived launcher small.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { isRefusal } from "@/lib/domain/errors";
import { type Environment, readEnvironment } from "@/lib/host/config";
import type { ListOptions } from "./client/lists";
import type { TaskOptions } from "./client/task";
import { loadDotEnv } from "./dot-env";
import { EXIT, exitCodeOf } from "./exit-codes";
import { explain } from "./explain";
import { requireAddress, signInLink } from "./home";
import type { Address } from "./home-lock";
import { IN_CHECKOUT, PACKAGE_ROOT, VERSION } from "./package-root";
import { note, problem, t } from "./terminal";

function environment(): Environment {
  loadDotEnv(".", process.env);
  return readEnvironment(process.env);
}

/** Says which files it read: a stray `.env` with another project's DATABASE_URL should not go unnoticed. */
function announcedEnvironment(): Environment {
  const files = loadDotEnv(".", process.env).join(", ");
  const given = readEnvironment(process.env);
  if (files) note(`Using the variables in ${files}.`, `正在使用 ${files} 中的变量。`);
  return given;
}

function app(): Address {
  return requireAddress(environment());
}

/** `npm start -- …` runs in the checkout, wherever it was typed. */
function path(text: string): string {
  const { INIT_CWD, npm_package_name } = process.env;
  return text === "-"
    ? text
    : resolve((npm_package_name === "belfry" && process.cwd() === PACKAGE_ROOT && INIT_CWD) || ".", text);
}

function file(text: string): string {
  if (!statSync(path(text), { throwIfNoEntry: false })?.isDirectory()) return path(text);
  throw problem(`${path(text)} is a folder; name a file.`, `${path(text)} 是文件夹，请指定文件。`, "invalid");
}

function count(text: string): number {
  const value = Number(text.replace(/[,_](?=\d{3})/g, ""));
  if (Number.isSafeInteger(value) && value > 0) return value;
  throw new InvalidArgumentError(t("Give a whole number, 1 or more.", "请给出 1 或更大的整数。"));
}

const json = (): Option => new Option("--json", t("print JSON", "输出 JSON"));
const limit = (): Option => new Option("--limit <n>", t("how many to list", "列出多少条")).argParser(count);

const program = new Command("belfry")
  .description(
    t(
      "A self-hosted agent that keeps its appointments. With no command, runs the database, a worker and the web.",
      "守时的自托管智能体。不带命令时，启动数据库、工作进程和网页服务。",
    ),
  )
  .version(VERSION, "-v, --version", t("print the version", "显示版本"))
  .helpOption("-h, --help", t("show help", "显示帮助"))
  .helpCommand("help [command]", t("show help for a command", "显示某个命令的帮助"))
  .exitOverride();

function command(usage: string, en: string, zh: string): Command {
  return program.command(usage).description(t(en, zh));
}

command("start", "run everything (the default)", "启动全部服务（默认）").action(async () =>
  (await import("./launch/launch")).launch(announcedEnvironment(), "production"),
);

if (IN_CHECKOUT) {
  command("dev", "run everything, reloading on change", "启动全部服务，并在代码变化时重新加载").action(async () =>
    (await import("./launch/launch")).launch(announcedEnvironment(), "development"),
  );
}

for (const role of ["web", "worker"] as const) {
  command(
    role,
    `run one ${role}, on DATABASE_URL or the running private database`,
    `单独运行一个${role === "web" ? "网页服务" : "工作进程"}`,
  ).action(async () => (await import("./launch/single")).become(role, announcedEnvironment()));
}

command("link", "print the sign-in link", "显示登录链接").action(() => console.log(signInLink(app())));

command("doctor", "say what is wrong and how to mend it", "检查问题并给出解决办法")
  .addOption(json())
  .action(async (options: { json?: boolean }) => (await import("./doctor/doctor")).doctor(environment, options));

command("task", "start a background task, and print its id", "启动后台任务并显示其 ID")
  .argument("<description...>", t("what to do; - reads it from stdin", "任务内容；- 表示从标准输入读取"))
  .option("-w, --wait", t("show its progress, then print its result", "显示进度，完成后输出结果"))
  .option("--label <text>", t("its name in lists", "在列表中的名称"))
  .option("--type <name>", t("the subagent type", "子代理类型"))
  .option("--model <provider/model>", t("a model other than the default", "使用默认模型以外的模型"))
  .option("--conversation <id>", t("where its card goes (default: the Inbox)", "通知发往的对话（默认：收件箱）"))
  .option("--max-steps <n>", t("at most this many model calls", "模型调用次数上限"), count)
  .option("--token-budget <n>", t("at most this many tokens", "token 用量上限"), count)
  .addOption(json())
  .action(async (words: string[], options: TaskOptions) =>
    (await import("./client/task")).startTask(app(), words, options),
  );

command("tasks", "list tasks, newest first", "列出任务（最新的在前）")
  .option("--status <status>", "pending, running, completed, failed, cancelled")
  .option("--schedule <id>", t("only this schedule's", "仅限该定时任务"))
  .addOption(limit().default(20))
  .addOption(json())
  .action(async (options: ListOptions) => (await import("./client/lists")).listTasks(app(), options));

command("schedules", "list schedules", "列出定时任务")
  .addOption(limit().default(500))
  .addOption(json())
  .action(async (options: ListOptions) => (await import("./client/lists")).listSchedules(app(), options));

command("import", "import schedules from another tool, or from `belfry export`", "从其他工具或导出文件导入定时任务")
  .argument("<file>", t("- reads stdin", "- 表示标准输入"), file)
  .option("--dry-run", t("show what would happen, and store nothing", "只显示结果，不保存"))
  .addOption(json())
  .action(async (from: string, options: { dryRun?: boolean; json?: boolean }) =>
    (await import("./client/transfer")).importSchedules(app(), from, options),
  );

command("export", "write every schedule as JSON", "将全部定时任务导出为 JSON")
  .argument("[file]", t("- is stdout", "- 表示标准输出"), file, "-")
  .action(async (to: string) => (await import("./client/transfer")).exportSchedules(app(), to));

command(
  "backup",
  "save the database and the default workspace, also while running",
  "备份数据库和默认工作区（运行中亦可）",
)
  .argument("<file>", t("the .tar.gz to write, or a folder for a dated one", "要写入的 .tar.gz 文件或文件夹"), path)
  .action(async (to: string) => (await import("./backup/backup")).backup(environment(), to));

command("restore", "load a backup, with Belfry stopped", "恢复备份（需先停止 Belfry）")
  .argument("<file>", t("a file that `belfry backup` wrote", "`belfry backup` 生成的文件"), file)
  .option("--force", t("replace the data that is there", "覆盖现有数据"))
  .action(async (from: string, options: { force?: boolean }) =>
    (await import("./backup/restore")).restore(announcedEnvironment(), from, options),
  );

const args = process.argv.slice(2);
try {
  // Not commander's default command, which would take a mistyped one for an argument and suggest nothing.
  await program.parseAsync(args.length === 0 ? ["start"] : args, { from: "user" });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
  } else {
    console.error(explain(error));
    if (args.includes("--json") && isRefusal(error)) {
      console.log(JSON.stringify({ error: { code: error.code, message: explain(error), field: error.field } }));
    }
    process.exitCode = exitCodeOf(error);
  }
}
