import type { Page } from "@/lib/domain/wire/page";
import type { Schedule } from "@/lib/domain/wire/schedule";
import type { Task } from "@/lib/domain/wire/task";
import type { Address } from "../home-lock";
import { note, t } from "../terminal";
import { list } from "./api";
import { localTime, printJson, statusWords, table, tokensOf } from "./print";

export interface ListOptions {
  json?: boolean;
  limit: number;
}

function show<Item>(page: Page<Item>, { json }: ListOptions, heading: string, row: (item: Item) => string[]): void {
  if (json) return printJson(page);
  if (page.items.length === 0) return note("There are none.", "暂无记录。");
  console.log(table([heading.split(","), ...page.items.map(row)]));
  if (page.next_cursor) note("There are more: raise --limit.", "还有更多记录，可调大 --limit。");
}

export async function listTasks(
  address: Address,
  options: ListOptions & { status?: string; schedule?: string },
): Promise<void> {
  const filter = { status: options.status, schedule_id: options.schedule };
  const page = await list<Task>(address, "/tasks", filter, options.limit);
  show(
    page,
    options,
    t("ID,STATUS,TYPE,STEPS,TOKENS,CREATED,LABEL", "ID,状态,类型,步数,TOKENS,创建时间,名称"),
    (task) => [
      task.id,
      statusWords(task),
      task.action === "remind" ? t("reminder", "提醒") : task.subagent_type,
      String(task.steps),
      tokensOf(task),
      localTime(task.created_at),
      task.label,
    ],
  );
}

export async function listSchedules(address: Address, options: ListOptions): Promise<void> {
  const page = await list<Schedule>(address, "/schedules", {}, options.limit);
  show(page, options, t("ID,NEXT,LAST,NAME,RULE", "ID,下次运行,上次结果,名称,规则"), (schedule) => [
    schedule.id,
    schedule.enabled ? localTime(schedule.next_run_at) : t("paused", "已暂停"),
    schedule.last_status ? statusWords({ status: schedule.last_status, reason: null }) : "-",
    schedule.name,
    schedule.description,
  ]);
}
