import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime, { type Email } from "postal-mime";
import { SMTPServer } from "smtp-server";
import { expect, onTestFinished, test } from "vitest";
import { changeConfig } from "@/lib/domain/channel/config";
import { MESSAGE, NOISY } from "@/tests/support/channel-bench";
import { sendTo } from "../send";

const LOGIN = { host: "127.0.0.1", security: "none", password: "app password", from: "belfry@example.com" };

function channel(port: number, changes: object = {}) {
  const config = changeConfig("email", {}, { ...LOGIN, port, to: "Me <me@example.com>，you@example.com", ...changes });
  return { kind: "email", language: "en", config } as const;
}

async function startSmtp() {
  const mails: { to: string[]; mail: Email }[] = [];
  const logins: unknown[] = [];
  const refusal = (responseCode: number, text: string) => Object.assign(new Error(text), { responseCode });
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth({ username, password }, _, done) {
      logins.push(username);
      done(password === LOGIN.password ? null : refusal(535, `${password} is wrong`), { user: username });
    },
    onRcptTo({ address }, _, done) {
      done(address.startsWith("busy") ? refusal(451, "Later") : address.startsWith("gone") ? refusal(550, "No") : null);
    },
    async onData(stream, { envelope }, done) {
      mails.push({
        to: envelope.rcptTo.map(({ address }) => address),
        mail: await PostalMime.parse(await buffer(stream)),
      });
      done();
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise<void>((closed) => server.close(closed)));
  return { port: (server.server.address() as AddressInfo).port, mails, logins };
}

test("it sends text and HTML under a stable id", async () => {
  const { port, mails, logins } = await startSmtp();
  expect(await sendTo(channel(port), MESSAGE)).toBeNull();
  expect(logins).toEqual(["belfry@example.com"]);
  expect(mails).toMatchObject([
    {
      to: ["me@example.com", "you@example.com"],
      mail: { subject: MESSAGE.title, messageId: "<d3livery0001@example.com>" },
    },
  ]);
  expect(mails[0]?.mail.text?.trim()).toBe(`${MESSAGE.body}\n\nOpen in Belfry: https://belfry.example/tasks/t1`);
  expect(mails[0]?.mail.html).toContain("<b>Up</b> 3% &amp; ");
});

test("a result adds no header, recipient, tag or image", async () => {
  const { port, mails } = await startSmtp();
  const body = `${NOISY.body}\r\n.\r\nRCPT TO:<x@example.com>\n\n<img src=x>`;
  expect(await sendTo(channel(port), { ...MESSAGE, title: "Hi\r\nBcc: x@example.com", body })).toBeNull();
  expect(mails.map(({ to }) => to)).toEqual([["me@example.com", "you@example.com"]]);
  expect(mails[0]?.mail.headers.map(({ key }) => key)).not.toContain("bcc");
  expect(mails[0]?.mail.html).not.toMatch(/<img|<at/);
});

test("4xx is retried, 5xx isn't, and nobody gets a card twice for another's sake", async () => {
  const { port, mails } = await startSmtp();
  expect(await sendTo(channel(port, { to: "busy@example.com" }), MESSAGE)).toMatchObject({ retry: true });
  expect(await sendTo(channel(port, { password: "mistyped" }), MESSAGE)).toMatchObject({
    retry: false,
    message: expect.stringContaining("535 [redacted] is wrong"),
  });
  expect(await sendTo(channel(port, { to: "me@example.com gone@example.com" }), MESSAGE)).toMatchObject({
    retry: false,
    message: "It was sent, except to: gone@example.com",
  });
  expect(mails).toHaveLength(1);
});

test("the password isn't sent to a server that lacks the encryption asked for", async () => {
  const { port, logins } = await startSmtp();
  expect(await sendTo(channel(port, { security: "starttls" }), MESSAGE)).toMatchObject({ retry: false });
  expect(logins).toEqual([]);
});

test("a silent server can be given up on", async () => {
  const stop = new AbortController();
  const server = createServer((socket) => socket.once("data", () => stop.abort()).write("220 hello\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  expect(await sendTo(channel(port), MESSAGE, stop.signal)).toMatchObject({ retry: true });
});
