import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "@/lib/domain/limits";
import { readAttachment, splitAttachments, withAttachments } from "./attachments";

const read = (content: string | Buffer) =>
  readAttachment(new File([typeof content === "string" ? content : new Uint8Array(content)], "notes.txt"));

test.each([
  ["clean", "first\n第二行"],
  ["a byte-order mark", "\uFEFFfirst\n第二行"],
  ["UTF-16", Buffer.from("\uFEFFfirst\n第二行", "utf16le")],
  ["CRLF", "first\r\n第二行\r\n"],
  ["CR", "first\r第二行\r"],
  ["blank lines at the end", "first\n第二行\n\n\n"],
])("a file saved with %s reads the same", async (_, content) => {
  expect(await read(content)).toEqual({ name: "notes.txt", text: "first\n第二行" });
});

test.each([
  ["a PNG", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]), "notText"],
  ["UTF-16 with no mark", Buffer.from("hello", "utf16le"), "notText"],
  ["Latin-1", Buffer.from("café au lait", "latin1"), "notText"],
  ["nothing but blanks", " \n", "empty"],
  ["one character too many", "x".repeat(LIMITS.messageChars + 1), "tooLarge"],
])("%s is refused with its cause", async (_, content, problem) => {
  expect(await read(content)).toBe(problem);
});

test("files come back out of a message whatever fences they hold", () => {
  const lines = fc.array(fc.constantFrom("```", "````js", "📎 other.txt", "text", ""), { minLength: 1 });
  const file = fc.record({ name: fc.constantFrom("a.md", "报告 1.txt"), text: lines.map((all) => all.join("\n")) });
  fc.assert(
    fc.property(fc.constantFrom("", "Sum this up"), fc.array(file, { maxLength: 3 }), (typed, files) => {
      expect(splitAttachments(withAttachments(typed, files))).toEqual({ typed, files });
    }),
    { seed: 1 },
  );
});
