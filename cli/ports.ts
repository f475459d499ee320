import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Refusal } from "@/lib/domain/errors";
import { problem } from "./terminal";

/** Binds and lets go, returning the port it got. Rejects with the system's error if it can't be had. */
export async function tryPort(port: number, host: string): Promise<number> {
  const server = createServer((socket) => socket.destroy()).listen(port, host);
  await once(server, "listening");
  const bound = (server.address() as AddressInfo).port;
  await once(server.close(), "close");
  return bound;
}

/** Why the web can't listen where it was told to. */
export function portProblem(error: unknown, host: string, port: number): Refusal {
  const { code } = error as NodeJS.ErrnoException;
  const other = port === 3001 ? 3002 : 3001;
  if (code === "EADDRINUSE") {
    return problem(
      `Port ${port} is already in use. Stop what holds it, or choose another, as in PORT=${other}.`,
      `端口 ${port} 已被占用。请停止占用它的程序，或换一个端口，例如 PORT=${other}。`,
      "conflict",
    );
  }
  if (code === "EACCES") {
    return problem(
      `This user may not listen on port ${port}. Set PORT to 1024 or above.`,
      `当前用户无权监听端口 ${port}。请将 PORT 设为 1024 或更大。`,
      "invalid",
    );
  }
  return problem(
    `BELFRY_HOST must be an address of this machine, and ${host} isn't (${code}).`,
    `BELFRY_HOST 必须是本机地址，而 ${host} 不是（${code}）。`,
    "invalid",
  );
}

/** How this machine reaches a web that listens on `host`. */
export function localUrl(host: string, port: number): string {
  const name = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${port}`;
}

export async function requirePort({ host, port }: { host: string; port: number }, patienceMs = 0): Promise<void> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      await tryPort(port, host);
      return;
    } catch (error) {
      if (Date.now() >= deadline) throw portProblem(error, host, port);
      await sleep(50);
    }
  }
}
