import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS } from "@/lib/domain/limits";
import type { Environment } from "@/lib/host/config";
import { freeMb } from "@/lib/host/disk";
import { restoreIsUnsettled } from "../backup/workspace-swap";
import { clusterMajor } from "../postgres/cluster";
import { findBuild, OLDEST_MAJOR } from "../postgres/find";
import { fault, type Finding, fine, warning } from "./finding";

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

export function checkHome({ home }: Environment): Finding[] {
  accessSync(`${nearestExisting(home)}/.`, constants.W_OK);
  const open = ["token", "secret", ".env"]
    .map((name) => join(home, name))
    .filter((file) => existsSync(file) && (statSync(file).mode & 0o077) !== 0)
    .join(" ");
  return [open ? warning("home", "doctor.keysReadable", { files: open }) : fine("home", "doctor.home", { home })];
}

export function checkRestore({ home }: Environment): Finding[] {
  return restoreIsUnsettled(home) ? [fault("restore", "restore.unsettled")] : [];
}

export async function checkDisk({ home }: Environment): Promise<Finding[]> {
  const mb = await freeMb(nearestExisting(home));
  const gb = Math.floor(mb / 1000);
  if (mb >= LIMITS.diskLowMb) return [fine("disk", "doctor.diskFree", { gb })];
  const level = mb < LIMITS.diskFullMb ? fault : warning;
  return [level("disk", "doctor.diskLow", { mb, home })];
}

export function checkPostgres({ home, databaseUrl }: Environment): Finding[] {
  if (databaseUrl) return [];
  const major = clusterMajor(home);
  const build = findBuild(home, major);
  if (build) {
    return [fine("postgres", "doctor.postgres", { major: build.major, bin: build.bin })];
  }
  const wanted = major ?? `${OLDEST_MAJOR}+`;
  return [(major ? fault : warning)("postgres", "doctor.noPostgres", { wanted })];
}
