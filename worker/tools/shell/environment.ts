const BASIC = /^(PATH|USER|LOGNAME|LANG|LANGUAGE|LC_\w+|TZ)$/;
const OF_THE_HOST =
  /^(HOME|SHELL|TMPDIR|XDG_\w+|SSH_AUTH_SOCK|DOCKER_HOST|KUBECONFIG|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(JAVA|CARGO|RUSTUP)_HOME|GOPATH|GOROOT|VIRTUAL_ENV)$/i;

/** Named variables only: Belfry's `.env` may hold anything, so no list of secrets would be complete. */
export function childEnvironment(sandboxed: boolean): Record<string, string> {
  const kept = Object.entries(process.env).flatMap(([name, value]) =>
    value !== undefined && (BASIC.test(name) || (!sandboxed && OF_THE_HOST.test(name))) ? [[name, value] as const] : [],
  );
  return { ...Object.fromEntries(kept), TERM: "dumb", ...(sandboxed && { HOME: "/tmp" }) };
}
