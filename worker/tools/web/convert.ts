import { decodeBuffer } from "encoding-sniffer";
import { NodeHtmlMarkdown, type TranslatorConfigObject } from "node-html-markdown";

interface Conversion {
  body: Uint8Array;
  charset: string | undefined;
  html: boolean;
  /** What links are relative to; null leaves their targets out. */
  base: string | null;
}

/** The text is for reading, not for rendering, and backslashes would only cost tokens. */
const NO_ESCAPE: [RegExp, string] = [/(?!)/g, ""];

const OPTIONS = {
  ignore: ["svg", "template", "iframe", "select"],
  globalEscape: NO_ESCAPE,
  lineStartEscape: NO_ESCAPE,
  maxConsecutiveNewlines: 2,
};

/** Bytes to text, and HTML to Markdown. Runs off the main thread. False when the page nests deeper than the stack. */
export function convert({ body, charset, html, base }: Conversion): string | false {
  const text = decodeBuffer(Buffer.from(body), { transportLayerEncodingLabel: charset, defaultEncoding: "utf-8" });
  if (!html) return text.trim();
  const inline = inlineTranslators(base);
  const converter = new NodeHtmlMarkdown(OPTIONS, {
    ...inline,
    head: { ignore: false, recurse: true },
    title: { prefix: "Title: ", surroundingNewlines: 2 },
  });
  for (const [tag, translator] of Object.entries(inline)) {
    converter.tableCellTranslators.set(tag, translator);
    converter.aTagTranslators.set(tag, translator);
  }
  try {
    return converter.translate(text.replace(/^\s*(<\?xml[^>]*>\s*)?<!doctype[^>]*>/i, "")).trim();
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

function inlineTranslators(base: string | null): TranslatorConfigObject {
  return {
    a: ({ node }) => {
      const href = node.getAttribute("href");
      if (!base || !href || href.startsWith("#") || !URL.canParse(href, base)) return {};
      const target = new URL(href, base);
      if (!target.protocol.startsWith("http")) return {};
      return {
        postprocess: ({ content }) => content.trim() && `[${content.trim().replace(/\s+/g, " ")}](${target.href})`,
      };
    },
    img: ({ node }) => ({ content: node.getAttribute("alt") ?? "", recurse: false }),
  };
}
