import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { clusterUrl, liveServer } from "@/cli/postgres/cluster";
import { tryPort } from "@/cli/ports";
import { ROOT } from "@/scripts/stamp.js";
import { Api } from "./api";
import { Child } from "./child";
import type { Env } from "./env";

const TOKEN = "instance-token-5e2d8c4a9b7f1036";

/** The built product as a user starts it, on a data folder of its own. */
export class Instance {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "belfry-home-")));
  readonly workspace = join(this.home, "workspace");
  readonly api: Api;
  #env: Env;
  #commands: Child[] = [];

  private constructor(port: number, env: Env) {
    this.api = new Api(`http://127.0.0.1:${port}`, TOKEN);
    const own = { BELFRY_HOME: this.home, BELFRY_WORKSPACE: this.workspace, BELFRY_TOKEN: TOKEN, PORT: String(port) };
    // Blank rather than unset, so that the checkout's `.env` can't supply them.
    this.#env = { ...env, ...own, DATABASE_URL: "", BELFRY_URL: "", BELFRY_HOST: "" };
  }

  static async create(env: Env): Promise<Instance> {
    return new Instance(await tryPort(0, "127.0.0.1"), env);
  }

  get databaseUrl(): string {
    return clusterUrl(this.home, liveServer(this.home)?.port ?? 0);
  }

  /** Runs `belfry ARGS` until `stop`. */
  run(args: string[], env: Env = {}): Child {
    const command = new Child([join(ROOT, "bin/belfry.js"), ...args], { ...this.#env, ...env });
    this.#commands.push(command);
    return command;
  }

  /** Resolves with the launcher once /api/health answers 200. */
  async start(env: Env = {}): Promise<Child> {
    const launcher = this.run([], env);
    const healthy = (): Promise<boolean> =>
      this.api.fetch("/api/health").then(
        (response) => response.ok,
        () => false,
      );
    while (!(await healthy())) {
      if (!launcher.alive) throw new Error(`Belfry didn't start:\n${launcher.lines.join("\n")}`);
      await sleep(50);
    }
    return launcher;
  }

  async stop(): Promise<void> {
    for (const command of this.#commands.splice(0).reverse()) await command.terminate();
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.home, { recursive: true, force: true });
  }
}
