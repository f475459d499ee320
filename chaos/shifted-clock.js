// Preloaded into a worker: its Date runs ahead by the milliseconds in a file, as if the machine's clock had been set.
import { readFileSync } from "node:fs";

const read = () => Number(readFileSync(process.env.CHAOS_CLOCK_FILE, "utf8"));
let aheadMs = read();
setInterval(() => (aheadMs = read()), 20).unref();

const realNow = Date.now;
Date.now = () => realNow() + aheadMs;
globalThis.Date = new Proxy(Date, {
  construct: (real, args, target) => Reflect.construct(real, args.length > 0 ? args : [Date.now()], target),
});
