import { runCommand } from "@/lib/commands/command";
import { createConversation, sendMessage, stopTurn } from "@/lib/commands/conversations";
import { INBOX_ID } from "@/lib/domain/ids";
import { listConversations } from "@/lib/queries/conversations";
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
