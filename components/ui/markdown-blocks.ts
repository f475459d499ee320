const FENCE = /^\s*(?:[-*+]\s+|\d+[.)]\s+)?(`{3,}(?!.*`)|~{3,})/;

/** After a blank line, these may still belong to the list above. */
const CONTINUES = /^(?:\s|[-*+]\s|\d+[.)]\s)/;

/** Link and footnote definitions reach across the whole text. */
const DEFINITION = /^ {0,3}\[[^\]\n]{1,200}\]:/m;

/** Cuts Markdown where its parts read the same alone, so that a growing reply parses only its last part again. */
export function splitBlocks(text: string): string[] {
  if (DEFINITION.test(text)) return [text];
  const blocks: string[][] = [];
  let fence: string | undefined;
  let afterBlank = false;
  for (const line of text.split("\n")) {
    const blank = line.trim() === "";
    if (blocks.length === 0 || (afterBlank && !blank && !fence && !CONTINUES.test(line))) blocks.push([]);
    blocks.at(-1)?.push(line);
    afterBlank = blank;
    if (!fence) fence = FENCE.exec(line)?.[1];
    else if (line.trim().startsWith(fence) && /^[`~]+$/.test(line.trim())) fence = undefined;
  }
  return blocks.map((lines) => lines.join("\n"));
}

const MOST_MARKS = 3000;
const DEEP_NESTING = /^(?: *(?:>|[-*+] |\d+[.)] )){40}/m;

/** The parser takes seconds over thousands of unmatched marks, and runs out of stack on deep nesting. */
export function isTooTangled(block: string): boolean {
  const prose = block.replace(/^(`{3,})[^`\n]*\n[^]*?(?:^\1|(?![^]))/gm, "");
  return DEEP_NESTING.test(prose) || (prose.match(/[*_[]/g)?.length ?? 0) > MOST_MARKS;
}
