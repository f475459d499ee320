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
  const { code = "" } = error as NodeJS.ErrnoException;
  const other = port === 3001 ? 3002 : 3001;
  if (code === "EADDRINUSE") {
    return problem("conflict", "start.portInUse", { port, other });
  }
  if (code === "EACCES") {
    return problem("invalid", "start.portNotAllowed", { port });
  }
  return problem("invalid", "start.hostNotLocal", { host, code });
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
