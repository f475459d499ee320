/** Reads a Cookie header. Our cookies' values need no decoding. */
export function readCookie(header: string | null | undefined, name: string): string | null {
  const pairs = header?.split(";") ?? [];
  const pair = pairs.map((text) => text.trim()).find((text) => text.startsWith(`${name}=`));
  return pair?.slice(name.length + 1) ?? null;
}
