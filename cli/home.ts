import { mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "@/lib/host/config";
import { type Address, runningLauncher } from "./home-lock";
import { localUrl } from "./ports";
import { clusterUrl, liveServer } from "./postgres/cluster";
import { keptKey, readIfThere } from "./private-files";
import { problem } from "./terminal";

export function defaultWorkspace(home: string): string {
  return join(home, "workspace");
}

export function prepareWorkspace({ home, workspace }: Environment): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  if (workspace === null) mkdirSync(defaultWorkspace(home), { recursive: true });
  else if (!statSync(workspace, { throwIfNoEntry: false })?.isDirectory()) {
    throw problem("invalid", "start.workspaceMissing", { workspace });
  }
}

export function ownToken({ home, token }: Environment): string {
  return token ?? keptKey(join(home, "token"));
}

export function ownSecret({ home, secret }: Environment): string {
  return secret ?? keptKey(join(home, "secret"));
}

/** The secret in force, without making one. */
export function knownSecret({ home, secret }: Environment): string | null {
  return secret ?? (readIfThere(join(home, "secret")) || null);
}

/** DATABASE_URL, else the private database if it is up. */
export function reachableDatabase({ home, databaseUrl }: Environment): string | null {
  if (databaseUrl) return databaseUrl;
  const server = liveServer(home);
  return server && clusterUrl(home, server.port);
}

/** The launcher on this data folder, unless the variables name another Belfry or none runs. Null with no token. */
export function findAddress(environment: Environment): Address | null {
  const { home, host, port, publicUrl } = environment;
  const running = runningLauncher(home);
  const elsewhere = environment.token && publicUrl && publicUrl !== running?.publicUrl;
  if (running && !elsewhere) return running;
  const token = environment.token ?? readIfThere(join(home, "token"));
  return token ? { url: publicUrl ?? localUrl(host, port), publicUrl, token } : null;
}

export function requireAddress(environment: Environment): Address {
  const address = findAddress(environment);
  if (address) return address;
  throw problem("unavailable", "client.neverRan", { home: environment.home });
}

export function signInLink({ url, publicUrl, token }: Address): string {
  return `${publicUrl ?? url}/?token=${encodeURIComponent(token)}`;
}
