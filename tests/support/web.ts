import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tryPort } from "@/cli/ports";
import { ROOT } from "@/scripts/stamp.js";
import { Child } from "./child";
import type { Env } from "./env";

/** The built web app, unsupervised, on a port that it keeps across restarts. */
export class Web {
  /** Every process that was started, dead ones too. */
  processes: Child[] = [];

  private constructor(
    readonly port: number,
    readonly env: Env,
  ) {}

  static async open(env: Env): Promise<Web> {
    const web = new Web(await tryPort(0, "127.0.0.1"), env);
    await web.start();
    return web;
  }

  get process(): Child {
    return this.processes.at(-1) as Child;
  }

  get errors(): string[] {
    return this.processes.flatMap((child) => child.errors);
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Resolves once it answers, whether or not a worker is alive. */
  async start(): Promise<void> {
    const child = new Child([join(ROOT, "dist/web.js")], { ...this.env, PORT: String(this.port) });
    this.processes.push(child);
    while (!(await fetch(`${this.url}/api/health`).then(Boolean, () => false))) {
      if (!child.alive) throw new Error(`The web died:\n${child.lines.join("\n")}`);
      await sleep(100);
    }
  }
}
