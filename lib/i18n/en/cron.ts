import cronstrue from "cronstrue";

export type CronOptions = NonNullable<Parameters<typeof cronstrue.toString>[1]>;

export function cronInWords(expr: string, options: CronOptions): string {
  return cronstrue
    .toString(expr, options)
    .replace(/(?<=\d|minutes?|hours?), only on /, ", every ")
    .replace(/^On the hour, e/, "E");
}
