import { statSync } from "node:fs";
import type { Status } from "@/lib/domain/wire/overview";
import type { Environment } from "@/lib/host/config";
import { call, isOutage } from "../client/api";
import { findAddress } from "../home";
import { runningLauncher } from "../home-lock";
import { requirePort } from "../ports";
import { fault, type Finding, fine, warning } from "./finding";

function checkWorkspace(folder: string): Finding {
  return statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? fine("workspace", `Agents work in ${folder}.`, `工作区：${folder}。`)
    : fault(
        "workspace",
        `The workspace ${folder} isn't a folder here. Create it, or choose another.`,
        `工作区 ${folder} 不存在。请创建它，或另选一个。`,
      );
}

export async function checkApp(environment: Environment): Promise<Finding[]> {
  const address = findAddress(environment);
  const status =
    address &&
    (await call<Status>(address, "/status").catch((error: unknown) => {
      if (!isOutage(error) || runningLauncher(environment.home)) throw error;
      return null;
    }));
  if (!address || !status) {
    await requirePort(environment);
    return [
      fault("app", "Belfry isn't running. Start it with `belfry`.", "Belfry 未在运行。请用 `belfry` 启动。"),
      ...(environment.workspace ? [checkWorkspace(environment.workspace)] : []),
    ];
  }
  return [
    fine("app", `The web answers at ${address.url}.`, `网页服务正常：${address.url}。`),
    status.model
      ? fine("model", `The model is ${status.model}.`, `模型：${status.model}。`)
      : warning(
          "model",
          "No model is connected, so only reminders work. Connect one in Settings, or set BELFRY_MODEL and its key.",
          "尚未连接模型，目前只能使用提醒。请在设置中连接，或设置 BELFRY_MODEL 及其密钥。",
        ),
    checkWorkspace(status.workspace),
  ];
}
