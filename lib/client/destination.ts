/** Where to go once signed in: never to another site, whatever the address asked for. */
export function destinationOf(next: string | null, origin: string): string {
  const url = next && URL.canParse(next, origin) ? new URL(next, origin) : null;
  return url?.origin === origin ? url.href : "/";
}
