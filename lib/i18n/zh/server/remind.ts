import type { remind as en } from "@/lib/i18n/en/server/remind";
import type { Translation } from "@/lib/i18n/translation";

export const remind: Translation<typeof en> = {
  noTime:
    "没有找到明确的时间。可以这样写：“/remind 10分钟后 起来活动”、“/remind 明天早上九点 开会”或“/remind 每天 18:00 写日报”。",
  notATime:
    "无法把“{words}”识别为时间。可以这样写：“10分钟后”、“明天早上九点”或“每天 18:00”；也可以去掉 when，改用 at、cron_expr 或 every_seconds。",
  noMessage: "请写上要提醒的内容，如“/remind 10分钟后 起来活动”。",
  unread: "无法把“{words}”识别为时间。请写成“明天早上九点”这样的形式；提醒内容里如有时间，请给内容加上引号。",
  twoTimes: "无法确定“{words}”是提醒时间还是提醒内容。请只在一处写一个时间，并给内容加上引号。",
  unsupported: "定时任务无法按“{words}”执行。请给出一个日期和时间，或“每周一9点”这样的简单重复。",
  dateOrder: "无法确定“{words}”是日在前还是月在前。请写成“3月4日”或 2030-03-04。",
  severalTimes: "“{words}”包含多个时间。请只给出一个，或用“每”表示重复。",
  whichDay: "“{words}”没有说明是哪一天。请补上，如“周一”或“5号”。",
  whichHalf: "无法确定“{words}”是早上还是晚上。请写明“早上”或“晚上”。",
  wouldEndRepeat: "这个定时任务是重复的，只写“{words}”会变成只运行一次。请写出完整的时间，如“每个工作日上午10点”。",
  wordsAndRule: "时间要么写在 remind 中，要么写在其他字段中，不能同时给出。",
  wordsDiffer: "when 的意思是“{said}”，同时给出的规则却是“{exact}”。请只在一个字段里写时间。",
  wrongWeekday: "{date} 与所写的星期不符，请核对日期。",
  noSuchTime: "不存在这个日期或时间。",
  partMonth: "不足整月的时长没有固定天数，请用天或周表示。",
  otherDate: "{zone} 现在的日期与本地不同，“{words}”可能指两个日期。请写出具体日期。",
  otherSeason: "“{words}”与 {zone} 届时实行的冬令时或夏令时不符。请写 {zone}，或 UTC-5 这样的偏移。",
};
