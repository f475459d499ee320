/** Usual for English and code. Counting by fewer would end lawful replies well before their limit. */
const BYTES_PER_TOKEN = 4.15;

export interface OutputMeter {
  add(text: string): void;
  tokens(): number;
}

/** Estimates a reply's length as it streams. Every piece holds at least one token, however short. */
export function outputMeter(): OutputMeter {
  let bytes = 0;
  let pieces = 0;
  return {
    add(text) {
      bytes += Buffer.byteLength(text);
      if (text) pieces += 1;
    },
    tokens: () => Math.max(Math.ceil(bytes / BYTES_PER_TOKEN), pieces),
  };
}
