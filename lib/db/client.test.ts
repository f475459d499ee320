import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { openDb, transaction } from "./client";
import { asRefusal } from "./errors";

function message(type: string, body: string) {
  const length = Buffer.alloc(4);
  length.writeInt32BE(body.length + 4);
  return Buffer.concat([Buffer.from(type), length, Buffer.from(body)]);
}

// A real server can't be made to say both in one packet, though a busy client reads them as one.
test("a server that shuts down in the instant it is ready is an outage, not an uncaught error", async () => {
  const readyThenFatal = Buffer.concat([
    message("R", "\0\0\0\0"),
    message("Z", "I"),
    message("E", "SFATAL\0C57P01\0Mterminating connection due to administrator command\0\0"),
  ]);
  const server = createServer((socket) => socket.once("data", () => socket.end(readyThenFatal)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const db = openDb(`postgres://belfry@127.0.0.1:${(server.address() as AddressInfo).port}/belfry`);
  onTestFinished(() => db.$disconnect().then(() => void server.close()));

  const uncaught: Error[] = [];
  process.once("uncaughtException", (error) => uncaught.push(error));
  expect(await transaction(db, async () => 1).catch(asRefusal)).toMatchObject({ code: "unavailable" });
  expect(uncaught).toEqual([]);
});
