/** A number keeps its sign and its separators, since 1.5 is not 15. Symbols stay, since C++ is not C#. */
const MEANINGFUL = /(?<number>(?:(?<![\p{L}\p{N}])-)?\p{N}+(?:[.,:/-]\p{N}+)*)|[\p{L}\p{M}\p{Sm}\p{Sc}\p{So}#%*]/gu;

/** Equal for two texts that differ only in case, width, spacing and punctuation. */
export function wordingKey(text: string): string {
  const plain = text.normalize("NFKC").toLowerCase();
  const pieces = [...plain.matchAll(MEANINGFUL)].map(({ 0: piece, groups }) => (groups?.number ? `(${piece})` : piece));
  return pieces.join("") || plain;
}
