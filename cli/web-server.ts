// The web process: Next's handlers on a server of our own, which stops without waiting for open sockets.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { config } from "@/lib/host/config";
import { PACKAGE_ROOT } from "./package-root";
import { localUrl, portProblem } from "./ports";
import { explain } from "./explain";
import { refuseEarly } from "./refuse-early";

const DRAIN_MS = 1000;
/** Longer than proxies keep an idle connection, or one of them reuses a socket just as it is closed. */
const KEEP_ALIVE_MS = 75_000;

const { port, host } = config();
const built = JSON.parse(readFileSync(join(PACKAGE_ROOT, ".next/required-server-files.json"), "utf8")) as {
  config: unknown;
};
Object.assign(process.env, {
  NODE_ENV: "production",
  NEXT_TELEMETRY_DISABLED: "1",
  // As Next's standalone server does: with the settings frozen at build time, no compiler is loaded to read them.
  __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(built.config),
  // Where a server action that redirects fetches the next page from.
  __NEXT_PRIVATE_ORIGIN: localUrl(host, port),
});

const { getRequestHandlers } = await import("next/dist/server/lib/start-server.js");
const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
const next = await getRequestHandlers({
  dir: PACKAGE_ROOT,
  port,
  hostname: host,
  isDev: false,
  server,
  quiet: true,
  onDevServerCleanup: undefined,
});

server.on("request", (request, response) => {
  if (refuseEarly(request, response)) return;
  // Next's proxy alone brings a response near Node's limit of ten, past which every long poll would log a warning.
  response.setMaxListeners(20);
  // Next replaces a proxied request's listeners with its body's, and a browser that hangs up then reads as a crash.
  response.once("close", () => request.on("error", () => response.destroy()));
  next.requestHandler(request, response).catch((error: unknown) => {
    console.error(explain(error));
    response.destroy();
  });
});
server.on("upgrade", (request, socket, head) => void next.upgradeHandler(request, socket, head));
server.on("error", (error) => {
  console.error(explain(portProblem(error, host, port)));
  process.exit(1);
});
server.listen(port, host);

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => {
    server.close(() => process.exit(0));
    setTimeout(() => process.exit(0), DRAIN_MS);
  });
}
