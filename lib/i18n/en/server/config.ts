export const config = {
  channel: {
    format: {
      url: "Paste the whole address, from https:// on.",
      topic: "A topic is up to 64 letters, digits, - and _, without the server's address.",
      botToken: "A bot's token looks like 123456789:AAExample.",
      chat: "A chat's id is a number, or @name for a public channel.",
      ascii: "It holds a character that no key has. Copy it again.",
      signingKey: "A signing secret is whsec_ and then 24 to 64 bytes in base64.",
      host: "Give the host's name alone, such as smtp.example.com.",
      port: "A port is a number from 1 to 65535.",
      mailbox: "Give one e-mail address.",
      mailboxes: "Give up to {most} e-mail addresses, with commas between.",
    },
    oneOf: "Use one of: {values}.",
    unknownField: "The fields of {kind} are: {list}.",
    secretMoved: "The server has changed, so enter this again: a saved secret is never sent to a new address.",
  },
  address: {
    private: "{host} is a private address. To allow it, add {target} to BELFRY_FETCH_ALLOW and restart Belfry.",
    notHttp: "{field} must be an http or https address, such as https://example.com/page.",
    badBase: "The address must look like https://api.example.com/v1.",
    notSecret: "The address is stored and shown in the clear, so it can't hold a password or a query.",
  },
  connection: {
    badKey: "The key holds a space or a character that no key has. Copy it again.",
    noAddress: "Give the server's address.",
    noKey: "Give the API key. A saved one is used only with the address that it was saved for.",
  },
} as const;
