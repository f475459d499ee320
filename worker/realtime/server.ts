import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { Server } from "socket.io";
import type { Db } from "@/lib/db/client";
import type { Listener } from "@/lib/db/listen";
import { ERROR_STATUS } from "@/lib/domain/errors";
import type { Delta } from "@/lib/domain/wire/events";
import { config } from "@/lib/host/config";
import { bearerOf, tokenGate } from "@/lib/host/owner-token";
import { type Sockets, startBroadcast } from "./broadcast";
import { createDrafts } from "./drafts";
import { innerAddress } from "./inner-address";
import { guardSockets } from "./socket-access";

interface RealtimeOptions {
  db: Db;
  listener: Listener;
  /** Gets every request but Socket.IO's, once it has shown the token. */
  onRequest(request: IncomingMessage, response: ServerResponse): unknown;
}

export interface Realtime {
  url: string;
  close(): Promise<void>;
}

function streamDrafts(io: Sockets, listener: Listener): void {
  const drafts = createDrafts();
  const watchersOf = (threadId: string): string => `thread:${threadId}`;

  listener.on("delta", (payload) => {
    const delta = JSON.parse(payload) as Delta;
    drafts.add(delta);
    io.to(watchersOf(delta.thread_id)).emit("delta", delta);
  });
  // Their ends may have been missed.
  listener.on("reconnect", drafts.clear);

  io.on("connection", (socket) => {
    socket.on("watch", (threadId) => {
      for (const room of socket.rooms) if (room !== socket.id) void socket.leave(room);
      if (typeof threadId !== "string") return;
      // Joining and replaying in one tick leaves no gap between the draft and the next delta.
      void socket.join(watchersOf(threadId));
      for (const delta of drafts.replay(threadId)) socket.emit("delta", delta);
    });
  });
}

/** The worker's inner server. Beside sockets it takes only the owner's token, which the web holds. */
export async function startRealtime({ db, listener, onRequest }: RealtimeOptions): Promise<Realtime> {
  const checkToken = tokenGate("program");
  const http = createServer((request, response) => {
    const refusal = checkToken(bearerOf(request.headers.authorization));
    if (refusal) response.writeHead(ERROR_STATUS[refusal.code]).end();
    else onRequest(request, response);
  });
  const io: Sockets = new Server(http, {
    serveClient: false,
    // A browser attached to a frozen worker moves on within the sum of these.
    pingInterval: 8000,
    pingTimeout: 8000,
    connectTimeout: 10_000,
    // Clients send nothing but a token and an id.
    maxHttpBufferSize: 10_000,
  });
  const guard = guardSockets(db, io, listener);
  streamDrafts(io, listener);
  const broadcast = startBroadcast(db, io, listener);

  const address = await innerAddress(config().databaseUrl);
  await once(http.listen(0, address), "listening");
  return {
    url: `http://${isIPv6(address) ? `[${address}]` : address}:${(http.address() as AddressInfo).port}`,
    async close() {
      guard.stop();
      // Closing the transports, rather than disconnecting the sockets, is what makes clients reconnect.
      const closed = io.close();
      await broadcast.stop();
      http.closeAllConnections();
      await closed;
    },
  };
}
