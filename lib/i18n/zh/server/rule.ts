import type { rule as en } from "@/lib/i18n/en/server/rule";
import type { Translation } from "@/lib/i18n/translation";

export const rule: Translation<typeof en> = {
  oneMode:
    "every_seconds（至少为 1）、cron_expr 和 at 必须且只能给出一个；{count, plural, =0 {现在一个都没有} other {现在给出了 {modes}}}。",
  badInterval: "every_seconds 应为 1 到 {max}（十年）之间的整数秒，而不是 {value}。半小时是 1800。",
  at: {
    past: "{time} 已经过去：{tz} 现在是 {now}。请给出更晚的时间。",
    notIso: "{field} {value} 不是 ISO 8601 日期时间。请写成 2030-03-04T09:00:00，可带偏移，或在 tz 中给出时区。",
    noTime: "{field} {value} 缺少具体时刻。请补上，如 2030-03-04T09:00:00。",
    nonexistent: "{field} {value} 无效：不存在这个日期或时间。顺序应为 年-月-日，时间为 00:00 到 23:59。",
  },
  describe: {
    everyUnit: "每{unit, select, hour {小时} minute {分钟} other {秒}}",
    every: "每 {span}",
    day: "{count} 天",
    hour: "{count} 小时",
    minute: "{count} 分钟",
    second: "{count} 秒",
    once: "{year}年{month}{day}日 {weekday} {time}，仅一次",
    inZone: "{times}（{zone}）",
  },
};
