import { type Phrase, UNSUPPORTED } from "../grammar";
import { phrase } from "./words";

const NAMES: Record<string, string> = {
  "Asia/Shanghai": "北京|上海|中国|国内|东八区",
  "Asia/Hong_Kong": "香港",
  "Asia/Taipei": "台北|台湾",
  "Asia/Singapore": "新加坡",
  "Asia/Tokyo": "东京|日本",
  "Asia/Seoul": "首尔|韩国",
  "Asia/Bangkok": "曼谷|泰国",
  "Asia/Kolkata": "印度",
  "Asia/Dubai": "迪拜",
  "Australia/Sydney": "悉尼",
  "Europe/London": "伦敦|英国",
  "Europe/Paris": "巴黎|法国",
  "Europe/Berlin": "柏林|德国|中欧",
  "Europe/Moscow": "莫斯科",
  "America/New_York": "纽约|美东|美国东部",
  "America/Chicago": "芝加哥|美国中部",
  "America/Los_Angeles": "洛杉矶|旧金山|西雅图|加州|美西|美国西部|太平洋",
  "America/Toronto": "多伦多",
  "America/Vancouver": "温哥华",
  UTC: "utc|格林尼治|格林威治",
};

export const ZONE_PHRASES: Phrase[] = [
  ...Object.entries(NAMES).map(([name, places]) => phrase(`按?(?:${places}) ?时间`, () => ({ zone: { name } }))),
  phrase("本地时间", () => ({ zone: {} })),
  phrase("(?:当地|.国|.洲|加拿大|澳大利亚|俄罗斯|巴西)时间", UNSUPPORTED),
];
