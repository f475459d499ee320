// Usage: node scripts/build.js [client|server|web]. Installs and builds whatever is stale; with no argument, all of it.
import { realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ensureDependencies } from "./dependencies.js";
import { ROOT, whenStale } from "./stamp.js";
import { orExit, runStep, StepFailed, t } from "./step.js";

const SHARED_INPUTS = ["lib", "prisma/schema.prisma", "package.json", "package-lock.json", "tsconfig.json"];
const SERVER_INPUTS = [...SHARED_INPUTS, "worker", "cli", "scripts/build.js"];
const WEB_INPUTS = [
  ...SHARED_INPUTS,
  "app",
  "components",
  "public",
  "proxy.ts",
  "instrumentation.ts",
  "next.config.js",
  "postcss.config.js",
  "postcss.config.mjs",
];

/**
 * Dependencies are bundled in, which starts faster and leaves an installed package little to install. A dynamic
 * import becomes a chunk that is read only when it is needed.
 * @param {"worker" | "cli"} name
 * @returns {import("esbuild").BuildOptions}
 */
export function bundleOptions(name) {
  return {
    absWorkingDir: ROOT,
    entryPoints: { [name]: `${name}/main.ts` },
    outdir: "dist",
    chunkNames: `${name}/[name]-[hash]`,
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    target: "node20.19",
    // V8 keeps the source in memory, at two bytes a character if any is outside Latin-1. Names stay, for stacks.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    legalComments: "external",
    external: ["next", "pg-native", "bufferutil", "utf-8-validate"],
    banner: {
      js: 'import{createRequire as bundleRequire}from"node:module";const require=bundleRequire(import.meta.url);',
    },
    logLevel: "warning",
  };
}

/** @returns {Promise<void>} */
export function buildClient() {
  ensureDependencies();
  return whenStale("lib/db/generated/.stamp", ["prisma/schema.prisma", "package-lock.json"], () => {
    // Generating never runs the schema engine, but Prisma would download it unless told where one is.
    const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
    runStep("prisma generate", [process.execPath, "node_modules/prisma/build/index.js", "generate", "--no-hints"], env);
  });
}

/** @returns {Promise<void>} */
export async function buildServer() {
  await buildClient();
  await whenStale("dist/.stamp", SERVER_INPUTS, () => {
    console.error(t("Building the worker and the command…", "正在构建 worker 和命令行…"));
    // In another process, so that esbuild doesn't stay in the memory of a launcher that runs for months.
    runStep("esbuild", [process.execPath, "scripts/build.js", "bundle"]);
  });
}

/** @returns {Promise<void>} */
export async function buildWeb() {
  await buildClient();
  await whenStale(".next/.stamp", WEB_INPUTS, () => {
    console.error(t("Building the web app (a minute or two, once)…", "正在构建网页应用（仅此一次，约一两分钟）…"));
    // A Turbopack build holds symlinks, which `npm pack` drops.
    const command = [process.execPath, "node_modules/next/dist/bin/next", "build", "--webpack"];
    runStep("next build", command, { NODE_ENV: "production" });
  });
}

/** @returns {Promise<void>} */
async function bundle() {
  const { build } = await import("esbuild");
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  const results = await Promise.allSettled([build(bundleOptions("worker")), build(bundleOptions("cli"))]);
  // esbuild has printed the errors.
  if (results.some((result) => result.status === "rejected")) process.exitCode = 1;
}

/** @returns {Promise<void>} */
export async function buildAll() {
  await buildServer();
  await buildWeb();
}

if (realpathSync(process.argv[1] ?? ".") === fileURLToPath(import.meta.url)) {
  /** @type {Record<string, () => Promise<void>>} */
  const targets = { all: buildAll, client: buildClient, server: buildServer, web: buildWeb, bundle };
  await orExit(async () => {
    const target = targets[process.argv[2] ?? "all"];
    if (!target) throw new StepFailed("Usage: node scripts/build.js [client|server|web]");
    await target();
  });
}
