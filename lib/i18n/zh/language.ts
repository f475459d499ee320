import type { Language } from "@/lib/i18n/en/language";

export const language: Language = {
  listTag: "zh-CN",
  units: { day: "天", hour: "小时", minute: "分", second: "秒", millisecond: "毫秒" },
  scales: { 千: 1e3, 万: 1e4, 百万: 1e6, 千万: 1e7, 亿: 1e8 },
  dateMarks: { year: "年", month: "月", day: "日" },
  places: {
    北京: "Asia/Shanghai",
    上海: "Asia/Shanghai",
    中国: "Asia/Shanghai",
    东八: "Asia/Shanghai",
    香港: "Asia/Hong_Kong",
    台北: "Asia/Taipei",
    新加坡: "Asia/Singapore",
    东京: "Asia/Tokyo",
    伦敦: "Europe/London",
    纽约: "America/New_York",
    美东: "America/New_York",
    美西: "America/Los_Angeles",
  },
  nameAffixes: /(?:的|那个|这个)?(?:定时任务|任务|提醒)$/,
  naming: {
    before:
      /(?:叫做|叫作|名叫|名为|命名为|[取起]个?名字?[为叫]?|(?:名字|名称|标题)就?(?:叫做|叫|是|为|[:：])|(?:(?:任务|提醒)就?叫|就叫|一个叫)(?![我你他她醒做作]))[:：]?/g,
    after: /[，。；！？,;!?）\n]|的(?:定时任务|任务|提醒)|(?:吧|好了|就行)(?![\p{L}])/u,
  },
};
