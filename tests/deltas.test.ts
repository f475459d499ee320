import { listen } from "@/lib/db/listen";
import type { Delta } from "@/lib/domain/wire/events";
import { streamDeltas } from "@/worker/agent/request/deltas";
import { expect, test } from "./support/fixtures";
import { Changes } from "./support/latch";

test("a reply that ends before its next flush still streams its last words, and then its end", async ({ app }) => {
  const listener = await listen(app.databaseUrl);
  const heard: Delta[] = [];
  const changes = new Changes();
  listener.on("delta", (payload) => {
    heard.push(JSON.parse(payload) as Delta);
    changes.announce();
  });

  const deltas = streamDeltas(app.db, "thread", "message");
  deltas.push("reasoning", "Briefly.");
  deltas.push("text", "Last ");
  deltas.push("text", "words");
  await deltas.end();
  // Notifications keep their order, so with this one all have arrived.
  await app.db.$executeRaw`SELECT pg_notify('belfry', 'delta:{"thread_id":"after"}')`;
  await changes.until(() => heard.at(-1)?.thread_id === "after");
  await listener.close();

  const of = { thread_id: "thread", message_id: "message" };
  expect(heard.slice(0, -1)).toEqual([
    { ...of, kind: "reasoning", offset: 0, text: "Briefly." },
    { ...of, kind: "text", offset: 0, text: "Last words" },
    { ...of, kind: "text", offset: 10, text: "", done: true },
  ]);
});
