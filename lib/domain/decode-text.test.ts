import { expect, test } from "vitest";
import { charsetOf, decodeText, decodeTextStrictly } from "./decode-text";

const TEXT = "备份 café";
const utf16 = () => Buffer.from(`\uFEFF${TEXT}`, "utf16le");

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16LE", utf16()],
  ["UTF-16BE", utf16().swap16()],
])("%s is read without being declared", (_, bytes) => {
  expect([decodeText(bytes), decodeTextStrictly(bytes)]).toEqual([TEXT, TEXT]);
});

test("a mark outranks the declared charset, and an unknown charset means UTF-8", () => {
  expect(decodeText(Uint8Array.of(0xb1, 0xb8), charsetOf('text/plain; Charset="GB2312"'))).toBe("备");
  expect(decodeText(Uint8Array.of(0x93, 0x80, 0x94), "iso-8859-1")).toBe("“€”");
  expect(decodeText(utf16(), "gbk")).toBe(TEXT);
  expect(decodeText(Buffer.from(TEXT), "binary")).toBe(TEXT);
});

test("strict decoding refuses what would be garbled, and keeps a replacement character that was written", () => {
  expect(decodeTextStrictly(Buffer.from("café", "latin1"))).toBeNull();
  expect(decodeTextStrictly(Buffer.from("no mark", "utf16le"))).toBeNull();
  expect(decodeTextStrictly(Buffer.from("a\uFFFD"))).toBe("a\uFFFD");
});
