import { z } from "zod";
import { LOCALES } from "@/lib/i18n/locales";
import type { Words } from "@/lib/i18n/locales";
import { parseBaseUrl } from "../base-url";
import { invalidInline } from "../errors";
import { LIMITS } from "../limits";
import { storable } from "../text";
import { CHANNEL_KINDS, type ChannelField, type ChannelKind, type Config, fieldsOf, type Format } from "./kinds";

export const ConfigChange = z
  .record(z.string().max(LIMITS.nameChars), z.union([z.string().max(LIMITS.urlChars), z.number(), z.null()]))
  .describe("The kind's fields. What is left out stays, and null or a blank clears.");
export type ConfigChange = z.infer<typeof ConfigChange>;

export const Language = z.enum(LOCALES);

/** What to send a test through: a saved channel, one not yet saved, or a saved one with changes. */
export const ChannelDraft = z.object({
  id: z.string().max(LIMITS.nameChars).optional(),
  kind: z.enum(CHANNEL_KINDS).optional(),
  language: Language.optional(),
  config: ConfigChange.optional(),
});
export type ChannelDraft = z.infer<typeof ChannelDraft>;

const MAILBOX = /^[^\s@<>()[\],;:"\\\p{Cc}]+@[\p{L}\p{N}.-]+$/u;

function matching(pattern: RegExp): (text: string) => string | undefined {
  return (text) => pattern.exec(text)?.[1];
}

function readUrl(text: string): string | undefined {
  const url = URL.canParse(text) && !/\s/.test(text) ? new URL(text) : null;
  return url && /^https?:$/.test(url.protocol) ? url.href : undefined;
}

function readMailboxes(text: string, most: number): string | undefined {
  const boxes = text.split(/[,;、]/).flatMap((part) => (/<([^<>]*)>\s*$/.exec(part)?.[1] ?? part).match(/\S+/g) ?? []);
  const good = boxes.length > 0 && boxes.length <= most && boxes.every((box) => MAILBOX.test(box));
  return good ? boxes.join(", ") : undefined;
}

/** Each gives the value in the spelling that is stored, or nothing. */
const READERS: Record<Exclude<Format, "text" | "server">, Words & { read(text: string): string | undefined }> = {
  url: { read: readUrl, en: "Paste the whole address, from https:// on.", zh: "请粘贴以 https:// 开头的完整地址。" },
  topic: {
    read: matching(/^([\w-]{1,64})$/),
    en: "A topic is up to 64 letters, digits, - and _, without the server's address.",
    zh: "主题由至多 64 个字母、数字、- 或 _ 组成，不含服务器地址。",
  },
  botToken: {
    read: matching(/^(?:bot)?(\d+:[\w-]+)$/),
    en: "A bot's token looks like 123456789:AAExample.",
    zh: "机器人令牌的格式类似 123456789:AAExample。",
  },
  chat: {
    read: matching(/^(-?\d{1,20}|@\w+)$/),
    en: "A chat's id is a number, or @name for a public channel.",
    zh: "聊天 ID 是一个数字；公开频道可填 @名称。",
  },
  ascii: {
    read: matching(/^([ -~]+)$/),
    en: "It holds a character that no key has. Copy it again.",
    zh: "其中含有密钥不应包含的字符，请重新复制。",
  },
  signingKey: {
    read: matching(/^((?:whsec_)?(?:[A-Za-z\d+/]{4}){8,21}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?)$/),
    en: "A signing secret is whsec_ and then 24 to 64 bytes in base64.",
    zh: "签名密钥应为 whsec_ 加上 24 到 64 字节的 base64。",
  },
  host: {
    read: matching(/^([\w.-]+|[\da-f]*:[\da-f]*:[\da-f:]*)$/i),
    en: "Give the host's name alone, such as smtp.example.com.",
    zh: "请只填主机名，例如 smtp.example.com。",
  },
  port: {
    read: (text) => (/^[1-9]\d*$/.test(text) && Number(text) < 65_536 ? text : undefined),
    en: "A port is a number from 1 to 65535.",
    zh: "端口是 1 到 65535 之间的数字。",
  },
  mailbox: { read: (text) => readMailboxes(text, 1), en: "Give one e-mail address.", zh: "请填写一个邮箱地址。" },
  mailboxes: {
    read: (text) => readMailboxes(text, LIMITS.mailRecipients),
    en: `Give up to ${LIMITS.mailRecipients} e-mail addresses, with commas between.`,
    zh: `请填写至多 ${LIMITS.mailRecipients} 个邮箱地址，用逗号分隔。`,
  },
};

function readValue(name: string, { format, fallback = "" }: ChannelField, given: string | number | null): string {
  const field = `config.${name}`;
  const typed = storable(String(given ?? "")).trim();
  if (typed === "") return fallback;
  if (format === "text") return typed;
  if (format === "server") return parseBaseUrl(field, typed);
  const text = typed.normalize("NFKC");
  if (typeof format !== "string") {
    if (format.includes(text.toLowerCase())) return text.toLowerCase();
    throw invalidInline(field, `Use one of: ${format.join(", ")}.`, `可用的值有：${format.join("、")}。`);
  }
  const { read, en, zh } = READERS[format];
  const value = read(text);
  if (value === undefined) throw invalidInline(field, en, zh);
  return value;
}

/** The whole configuration after a change, checked. No refusal quotes a value, since it may be a secret. */
export function changeConfig(kind: ChannelKind, saved: Config, change: ConfigChange): Config {
  const fields = fieldsOf(kind);
  const names = fields.map(([name]) => name);
  if (Object.keys(change).some((name) => !names.includes(name))) {
    const list = names.join(", ");
    throw invalidInline("config", `The fields of ${kind} are: ${list}.`, `${kind} 的字段有：${list}。`);
  }
  const config: Config = {};
  for (const [name, field] of fields) {
    config[name] = readValue(name, field, change[name] === undefined ? (saved[name] ?? null) : change[name]);
  }
  const moved = fields.some(([name, field]) => field.destination && saved[name] !== config[name]);
  for (const [name, field] of fields) {
    if (moved && field.secret && saved[name] && change[name] === undefined) {
      throw invalidInline(
        `config.${name}`,
        "The server has changed, so enter this again: a saved secret is never sent to a new address.",
        "服务器已更改，请重新填写此项：已保存的密钥不会发往新的地址。",
      );
    }
    if (config[name] === "" && !field.optional) {
      throw invalidInline(`config.${name}`, `config.${name} is required.`, `缺少必填项 config.${name}。`);
    }
  }
  return config;
}
