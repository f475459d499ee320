#!/usr/bin/env node
// In a checkout this installs and builds what the command needs; an installed package is already built.
import { existsSync } from "node:fs";

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Belfry needs Node 20.19 or later; this is ${process.version}.`);
  process.exit(1);
}

if (existsSync(new URL("../cli/main.ts", import.meta.url))) {
  const { build } = await import("../scripts/build.js");
  await build("cli");
}
const cli = new URL("../dist/cli.js", import.meta.url);
if (!existsSync(cli)) {
  console.error("This copy of Belfry was never built. Install it again without --ignore-scripts.");
  process.exit(1);
}
await import(cli.href);
