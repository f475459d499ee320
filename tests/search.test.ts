import { runCommand } from "@/lib/commands/command";
import { createConversation, sendMessage, stopTurn } from "@/lib/commands/conversations";
import { INBOX_ID } from "@/lib/domain/ids";
import { listConversations } from "@/lib/queries/conversations";
import { getTimeline } from "@/lib/queries/timeline";
import { expect, test } from "./support/fixtures";

test("a conversation is found by whatever it shows, and the Inbox by its name in each language", async ({ app }) => {
  const chat = () => runCommand(app.db, createConversation, { title: "Chat" });
  const [stopped, reminded, reported] = [await chat(), await chat(), await chat()];
  await runCommand(app.db, sendMessage, { id: stopped.id, text: "Tell me about the okapi" });
  await runCommand(app.db, stopTurn, { id: stopped.id, partial: "It is related to the giraffe" });
  await runCommand(app.db, sendMessage, { id: reminded.id, text: "/remind in 1 hour water the ferns" });
  await app.task("The build is 100% green", { action: "remind", label: "Nightly", conversation_id: reported.id });
  await app.cards(1);

  const found = async (q: string) => (await listConversations(app.db, { q })).items.map(({ id }) => id);
  const searches = ["okapi", "GIRAFFE", "ferns", "100%", "nightly", "收件箱", "inb", "1_0"];
  expect(await Promise.all(searches.map(found))).toEqual([
    ...[stopped, stopped, reminded, reported, reported].map(({ id }) => [id]),
    [INBOX_ID],
    [INBOX_ID],
    [],
  ]);
});

test("a refused first message leaves no conversation to find", async ({ app }) => {
  await expect(runCommand(app.db, createConversation, { text: "/remind stretch" })).rejects.toThrow();
  await runCommand(app.db, createConversation, { text: "/remind in 1 hour stretch" });
  expect((await listConversations(app.db, {})).items.map(({ title }) => title)).toEqual(["in 1 hour stretch", "Inbox"]);
});

test("a page around a card holds it, however many entries follow, and leads on without a gap", async ({ app }) => {
  for (let n = 0; n < 9; n++) await app.ended(await app.task(`${n}`, { action: "remind" }));
  const ids = (await app.cards(9)).map(({ id }) => id);
  async function around(id?: string) {
    const { entries, later_id } = await getTimeline(app.db, INBOX_ID, { around: id, limit: 4 });
    return [entries.map((entry) => ids.indexOf(entry.id)), ids.indexOf(later_id ?? "")];
  }
  expect(await around(ids[1])).toEqual([[0, 1, 2, 3], 4]);
  expect(await around(ids[4])).toEqual([[3, 4, 5, 6], 7]);
  expect(await around(ids[7])).toEqual([[5, 6, 7, 8], -1]);
  expect(await around("gone")).toEqual([[5, 6, 7, 8], -1]);
});
