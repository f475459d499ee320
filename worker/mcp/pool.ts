import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "@/lib/domain/errors";
import type { McpServer } from "@/lib/domain/settings";
import { clip } from "@/lib/domain/text";
import type { McpStatus } from "@/lib/domain/wire/settings";
import { log } from "@/lib/host/log";
import { redact } from "@/lib/host/secrets";
import type { WorkTool } from "@/worker/tools/tool";
import { mcpTool } from "./mcp-tool";

export interface McpPool {
  /** Connects to new and changed servers and drops the rest, in the background. */
  configure(servers: Record<string, McpServer>): void;
  /** The tools of the servers that are connected now. */
  tools(): WorkTool[];
  /** Waits for servers that are on their first attempt, up to `ms` from when each began. */
  settled(ms: number): Promise<void>;
  status(): McpStatus[];
  stop(): Promise<void>;
}

interface Link {
  server: McpServer;
  state: McpStatus["state"];
  error: string | null;
  tools: WorkTool[];
  dropped: AbortController;
  since: number;
}

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 60_000;

export function startMcp(): McpPool {
  const links = new Map<string, Link>();
  const running = new Set<Promise<void>>();

  function configure(servers: Record<string, McpServer>): void {
    for (const [name, link] of links) {
      if (isDeepStrictEqual(link.server, servers[name])) continue;
      link.dropped.abort();
      links.delete(name);
    }
    for (const [name, server] of Object.entries(servers)) {
      if (links.has(name)) continue;
      const link: Link = {
        server,
        state: "connecting",
        error: null,
        tools: [],
        dropped: new AbortController(),
        since: Date.now(),
      };
      links.set(name, link);
      const kept: Promise<void> = keepConnected(name, link).finally(() => running.delete(kept));
      running.add(kept);
    }
  }

  return {
    configure,
    tools: () => [...links.values()].flatMap((link) => link.tools),
    async settled(ms) {
      const awaited = (link: Link): boolean => link.state === "connecting" && Date.now() < link.since + ms;
      while ([...links.values()].some(awaited)) await sleep(50);
    },
    status: () =>
      [...links].map(([name, { state, error, tools }]) => ({
        name,
        state,
        error,
        tools: tools.map((tool) => tool.name),
      })),
    async stop() {
      configure({});
      await Promise.all(running);
    },
  };
}

async function keepConnected(name: string, link: Link): Promise<void> {
  const { signal } = link.dropped;
  let wait = FIRST_RETRY_MS;
  while (!signal.aborted) {
    const began = Date.now();
    try {
      // The SDK is heavy, and most installations have no server.
      const { holdConnection } = await import("./connect");
      await holdConnection(link.server, signal, (client, tools) => {
        // A tool that can only run as one of MCP's own tasks would refuse every call of ours.
        const callable = tools.filter((tool) => tool.execution?.taskSupport !== "required");
        link.tools = callable.map((tool) => mcpTool({ name, trusted: link.server.trusted }, client, tool));
        link.state = "ready";
        link.error = null;
      });
    } catch (error) {
      if (signal.aborted) return;
      // Only a connection that lasted resets the wait, or a server that dies at once would be restarted every second.
      if (link.state === "ready" && Date.now() - began > LAST_RETRY_MS) wait = FIRST_RETRY_MS;
      const reason = clip(redact(messageOf(error)), 500);
      if (reason !== link.error) log.warn({ server: name, reason }, "MCP server failed");
      link.tools = [];
      link.state = "failed";
      link.error = reason;
    }
    await sleep(wait, undefined, { signal }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    wait = Math.min(wait * 2, LAST_RETRY_MS);
  }
}
