import cronstrue from "cronstrue";
import "cronstrue/locales/zh_CN.js";
import type { CronOptions } from "@/lib/i18n/en/cron";

/** cronstrue's Chinese follows its English word for word. These put it as people say it. */
const REWORDINGS: [RegExp, string][] = [
  [/星期/g, "周"],
  [/(?<=个) (?=周)/g, ""],
  [/在 ?(\S+) 和 (\S+) 之间/g, "$1至$2"],
  [/每月的 +(.*?) 至 +(.*?) 之间/g, "每月 $1至 $2"],
  [/, +(?=[\d周一二三四五六七八九十][^在每仅]* 和)|,? 和 */g, "、"],
  [/^仅(?=周)/g, "每"],
  [/限每月/g, "每月"],
  [/仅于?/g, "仅限"],
  [/, 或者为/g, "以及每"],
  [/本月|份|隔|^整点, /g, ""],
  [/在? ?整点后/g, "每小时"],
  [/在 ?(?=\d)/g, ""],
  [/^每小时(的.*), (每 \d+ 小时)$/g, "$2$1"],
  [/^(每.*), (\d\d:.*)$/g, "$2 $1"],
  [/(?<=\d)至(?=\d)/g, " 至 "],
  [/ +/g, " "],
];

function reword(text: string): string {
  return REWORDINGS.reduce((result, [from, to]) => result.replace(from, to), text).replaceAll(/, ?/g, "，");
}

export function cronInWords(expr: string, options: CronOptions): string {
  const describe = (cron: string, verbose?: boolean): string =>
    cronstrue.toString(cron, { ...options, verbose, locale: "zh_CN" });
  // Chinese names the days before the times.
  const times = describe(expr.replace(/( \S+){3}$/, " * * *"));
  const days = describe(expr, options.verbose).slice(times.length).replace(/^, /, "");
  return [reword(days), reword(times)].filter(Boolean).join(/^在 ?\d/.test(times) ? " " : "，");
}
