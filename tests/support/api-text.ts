import type { BrowserContext } from "@playwright/test";
import type { OpenApi } from "./open-api";

/** How zod's messages begin in each language, and an argument quoted as code. */
const NOT_FOR_PEOPLE = [
  "Too (small|big): ",
  "Invalid (input|option|string|key|element)\\b",
  "Unrecognized keys?:",
  "expected \\w+, received",
  "无效(输入|选项|字符串)",
  "数值过[小大]",
  "期望 ?(string|number|int|array|object|boolean)",
  "`(at|tz|when)`",
];

/** Every argument of every route that can't be mistaken for a word. */
export function argumentNames({ operations }: OpenApi): string[] {
  const names = operations.flatMap(({ parameters, requestBody }) => [
    ...parameters.map(({ name }) => name),
    ...Object.keys(requestBody?.content["application/json"]?.schema?.properties ?? {}),
  ]);
  return [...new Set(names)].filter((name) => name.includes("_"));
}

/** Logs an error whenever a page shows zod's text or an argument's name, unless as code or as typed into a field. */
export async function reportApiText(context: BrowserContext, names: string[]): Promise<void> {
  const pattern = [...NOT_FOR_PEOPLE, `\\b(${names.join("|")})\\b`].join("|");
  await context.addInitScript((source) => {
    const forbidden = new RegExp(source);
    new MutationObserver((changes) => {
      for (const change of changes) {
        for (const root of change.type === "characterData" ? [change.target] : change.addedNodes) {
          const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
          for (let node: Node | null = root; node; node = walker.nextNode()) {
            if (!(node instanceof Text) || !forbidden.test(node.data)) continue;
            if (node.parentElement?.closest("script, style, pre, code, textarea") !== null) continue;
            console.error(`A page shows text meant for programs: ${node.data.slice(0, 300)}`);
          }
        }
      }
    }).observe(document, { subtree: true, childList: true, characterData: true });
  }, pattern);
}
