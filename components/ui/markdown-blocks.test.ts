import fc from "fast-check";
import { renderToStaticMarkup } from "react-dom/server";
import ReactMarkdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { expect, test } from "vitest";
import { isTooTangled, splitBlocks } from "./markdown-blocks";

const html = (children: string) =>
  renderToStaticMarkup(ReactMarkdown({ children, remarkPlugins: [remarkGfm] })).replaceAll("\n", "");

test("a text is cut between paragraphs, but not inside code or a list", () => {
  const blocks = ["One.\n", "```\na\n\nb\n```\n", "Two:\n\n1. a\n\n   more\n\n2. b\n", "Three."];
  expect(splitBlocks(blocks.join("\n"))).toEqual(blocks);
});

test("the parts render as the whole does", () => {
  const piece = fc.constantFrom(
    "Some *text*.",
    "# Title",
    "- item",
    "1. item\n\n   ```sh\n   a\n\n   b\n   ```",
    "> quote",
    "````md\n```\n\ninner\n```\n````",
    "~~~\n\nx\n~~~",
    "```inline``` code",
    "| a |\n| - |\n| 1 |",
    "See [this][ref].",
    "[ref]: /there",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
      const text = pieces.join("\n\n");
      expect(splitBlocks(text).map(html).join("")).toBe(html(text));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("what would stall or crash the parser is caught, and code with the same marks is not", () => {
  const tangles = [">".repeat(3000), `${"- ".repeat(1500)}a`, "*a\n".repeat(4000)];
  expect(tangles.map(isTooTangled)).toEqual([true, true, true]);
  expect(tangles.map((code) => isTooTangled(`Look:\n\`\`\`c\n${code}\n\`\`\``))).toEqual([false, false, false]);
});
