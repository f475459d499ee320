import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base } from "./fixtures";
import { Changes } from "./latch";

interface Site {
  url: string;
  /** Null drops the connection. A path that starts with /hang is never answered. */
  page: string | null;
  requested(path: string, times?: number): Promise<void>;
  paths: string[];
  hanging: Set<ServerResponse>;
}

/** Adds a web site on loopback, which watches may fetch. */
export const test = base.extend<{ site: Site }>({
  async site({ app }, use) {
    const changes = new Changes();
    const site: Site = {
      url: "",
      page: "Version 1",
      paths: [],
      hanging: new Set(),
      requested: (path, times = 1) =>
        changes.until(() => site.paths.filter((seen) => seen.startsWith(path)).length >= times),
    };
    const server = createServer((request, response) => {
      site.paths.push(request.url ?? "");
      if (request.url?.startsWith("/hang")) site.hanging.add(response.on("close", () => site.hanging.delete(response)));
      else if (site.page === null) request.socket.destroy();
      else response.end(site.page);
      changes.announce();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    site.url = `http://${host}/`;
    app.setEnv({ BELFRY_FETCH_ALLOW: host });
    await use(site);
    server.close().closeAllConnections();
  },
});
