import { distance } from "fastest-levenshtein";

const TIME_WORDS = [
  ..."today tonight tomorrow morning afternoon evening midnight minutes every everyday daily weekly monthly".split(" "),
  ..."monday tuesday wednesday thursday friday saturday sunday weekday weekend".split(" "),
  ..."january february april august september october november december".split(" "),
];

/** Real words that are one slip away from a time word. */
const REAL =
  /^(?:toady|toddy|mourning|mooning|moaning|morphing|mooring|evenin|evoking|evicting|eventing|minuets?|minute|minuses|minus|mines|minted|minds|emery|ever|dairy|daisy|dally|weakly|weakened|weaken|weeded|sundae|sundry|sturdy|frida|augusta|auguste|augusto|avril|everyway|midsight|tuesdays)$/;

const letters = (word: string): string => [...word].toSorted().join("");

/** Too short for a slip to be told from another word, or shorthand with several meanings. */
const SHORT =
  /^(?:nxt|nex|netx|dya|dasy|tdy|tomo|tmo|2day|2nite|wek|weel|mnth|mrach|marhc|jnue|juyl|jully|tuse|thrus)$/;

function resembles(word: string, meant: string): boolean {
  if (word[0] !== meant[0]) return false;
  // Two letters the wrong way round count as two slips.
  const slips = meant.length >= 8 || letters(word) === letters(meant) ? 2 : 1;
  return (
    distance(word, meant) <= slips ||
    (/^t[ou]m+[aeo]?r+[aeo]?w?$/.test(word) && meant === "tomorrow" && word !== "tumor")
  );
}

export function findTypo(text: string): RegExpMatchArray | undefined {
  return [...text.matchAll(/(?<![\w'./-])2?[a-z]{3,12}(?![\w'/-])/g)].find(([word]) => {
    if (SHORT.test(word)) return true;
    if (word.length < 4 || REAL.test(word) || TIME_WORDS.includes(word) || TIME_WORDS.includes(word.replace(/s$/, "")))
      return false;
    return TIME_WORDS.some((meant) => resembles(word, meant));
  });
}
