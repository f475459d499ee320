import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Environment } from "@/lib/host/config";
import { clusterMajor } from "../postgres/cluster";
import { findBuild, OLDEST_MAJOR } from "../postgres/find";
import { fault, type Finding, fine, warning } from "./finding";

const LOW_MB = 1000;
const FULL_MB = 50;

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

export function checkHome({ home }: Environment): Finding[] {
  accessSync(`${nearestExisting(home)}/.`, constants.W_OK);
  const open = ["token", "secret", ".env"]
    .map((name) => join(home, name))
    .filter((file) => existsSync(file) && (statSync(file).mode & 0o077) !== 0)
    .join(" ");
  return [
    open
      ? warning("home", `Others can read keys. Run: chmod 600 ${open}`, `其他用户可读取密钥。请运行：chmod 600 ${open}`)
      : fine("home", `The data folder is ${home}.`, `数据文件夹：${home}。`),
  ];
}

export function checkDisk({ home }: Environment): Finding[] {
  const { bavail, bsize } = statfsSync(nearestExisting(home));
  const mb = Math.floor((bavail * bsize) / 1e6);
  const gb = Math.floor(mb / 1000);
  if (mb >= LOW_MB) return [fine("disk", `${gb} GB of disk is free.`, `磁盘剩余 ${gb} GB。`)];
  const level = mb < FULL_MB ? fault : warning;
  return [level("disk", `Only ${mb} MB of disk is free at ${home}. Free some.`, `${home} 仅剩 ${mb} MB，请释放空间。`)];
}

export function checkPostgres({ home, databaseUrl }: Environment): Finding[] {
  if (databaseUrl) return [];
  const major = clusterMajor(home);
  const build = findBuild(home, major);
  if (build) {
    return [
      fine("postgres", `Postgres ${build.major} is in ${build.bin}.`, `Postgres ${build.major} 位于 ${build.bin}。`),
    ];
  }
  const wanted = major ?? `${OLDEST_MAJOR}+`;
  return [
    (major ? fault : warning)(
      "postgres",
      `Postgres ${wanted} isn't installed. \`belfry\` will try to install it.`,
      `未安装 Postgres ${wanted}。\`belfry\` 启动时会尝试安装。`,
    ),
  ];
}
