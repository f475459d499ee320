import { authenticate, type Caller } from "@/lib/commands/access/authenticate";
import type { Db } from "@/lib/db/client";
import { asRefusal, isOutage } from "@/lib/db/errors";
import type { Listener } from "@/lib/db/listen";
import { isRefusal } from "@/lib/domain/errors";
import { log } from "@/lib/host/log";
import { bearerOf, tokenGate } from "@/lib/host/owner-token";
import { liveCredentials } from "@/lib/queries/access";
import type { Sockets } from "./broadcast";

const RETRY_MS = 1000;
/** setTimeout overflows at about 25 days. */
const LONGEST_WAIT_MS = 86_400_000;

function textOrNull(value: unknown): string | null {
  return typeof value === "string" ? value : null;
}

function connectError(error: unknown): Error {
  const refusal = isRefusal(error) ? error : asRefusal(error);
  if (refusal) return Object.assign(refusal, { data: { code: refusal.code } });
  log.error({ err: error }, "a socket could not be authenticated");
  return new Error("internal");
}

/** Admits any scope, since sockets only read, and closes a socket once its token or session has ended. */
export function guardSockets(db: Db, io: Sockets, listener: Listener): { stop(): void } {
  const gate = tokenGate("program");
  /** The token or session behind each socket, by the socket's id. The owner's token never ends. */
  const credentialOf = new Map<string, string>();
  let timer: NodeJS.Timeout | undefined;
  let checkAt = Infinity;
  let stopped = false;

  function checkBy(time: number): void {
    if (stopped || time >= checkAt) return;
    const now = db.clock.now().getTime();
    checkAt = Math.min(time, now + LONGEST_WAIT_MS);
    clearTimeout(timer);
    timer = setTimeout(() => void closeEnded(), checkAt - now);
  }

  function checkNow(): void {
    checkBy(db.clock.now().getTime());
  }

  async function closeEnded(): Promise<void> {
    checkAt = Infinity;
    const open = [...credentialOf];
    if (open.length === 0) return;
    try {
      const live = await liveCredentials(db, [...new Set(credentialOf.values())]);
      for (const [socketId, id] of open) {
        if (!live.some((credential) => credential.id === id)) io.sockets.sockets.get(socketId)?.disconnect(true);
      }
      for (const { expiresAt } of live) if (expiresAt) checkBy(expiresAt.getTime());
    } catch (error) {
      log[isOutage(error) ? "debug" : "error"]({ err: error }, "the sockets' credentials could not be checked");
      checkBy(db.clock.now().getTime() + RETRY_MS);
    }
  }

  io.use((socket, next) => {
    const { headers, auth } = socket.handshake;
    const token = bearerOf(headers.authorization) ?? textOrNull(auth.token);
    authenticate(db, { token, cookieHeader: headers.cookie, sessionKey: textOrNull(auth.key) }, gate).then(
      (caller) => {
        socket.data = caller;
        next();
      },
      (error: unknown) => next(connectError(error)),
    );
  });
  io.on("connection", (socket) => {
    const { id } = socket.data as Caller;
    if (id === null) return;
    credentialOf.set(socket.id, id);
    socket.on("disconnect", () => credentialOf.delete(socket.id));
    // It may have been revoked during the handshake.
    checkNow();
  });
  listener.on("settings", checkNow);
  listener.on("reconnect", checkNow);

  return {
    stop() {
      stopped = true;
      clearTimeout(timer);
    },
  };
}
