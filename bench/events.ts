import { setTimeout as sleep } from "node:timers/promises";
import { io } from "socket.io-client";
import type { Card } from "@/lib/domain/wire/card";
import { Changes } from "@/tests/support/latch";
import { atMost, figure, median, note, percentile } from "./report";
import type { Rig } from "./rig";

const SOCKETS = 100;
const CARDS = 100;

/** Timed from the card's `created_at`, which is set before its commit, so the figure errs high. */
export async function events({ instance }: Rig): Promise<void> {
  await instance.start();
  const { api } = instance;
  const delays: number[] = [];
  const changes = new Changes();
  const sockets = Array.from({ length: SOCKETS }, () =>
    io(api.origin, { auth: { token: api.token }, transports: ["websocket"], forceNew: true })
      .on("connect", () => changes.announce())
      .on("notification", (card: Card) => {
        delays.push(Date.now() - Date.parse(card.created_at));
        changes.announce();
      }),
  );
  await changes.until(() => sockets.every((socket) => socket.connected));
  for (let card = 0; card < CARDS; card++) {
    await api.post("/tasks", { task_description: "Stretch", action: "remind" });
    await sleep(100);
  }
  await changes.until(() => delays.length === SOCKETS * CARDS);
  for (const socket of sockets) socket.close();
  atMost(`Commit to browser event, ${SOCKETS} sockets, p99`, percentile(delays, 0.99), 100, " ms");
  note("The same, median", figure(median(delays), " ms"));
}
