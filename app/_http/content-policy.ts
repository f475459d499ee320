/** Only our own scripts run, and nothing loads from elsewhere: a model's Markdown can't leak data through an image. */
export function contentPolicy(nonce: string, host: string): string {
  // React rebuilds server stack traces with eval, in development only.
  const evaluate = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic' 'self'${evaluate}`,
    // A nonce can't cover style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    // Older Safari doesn't count WebSockets as 'self'. A policy can't name an IPv6 address.
    `connect-src 'self'${host.startsWith("[") ? "" : ` ws://${host} wss://${host}`}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}
