import { type Db, openDb } from "@/lib/db/client";
import { config } from "@/lib/host/config";

// On the global object, since Next.js loads a module once for each bundle, and each copy would open its own pool.
const shared = globalThis as { belfryDb?: Db };

/** The web server's one client. */
export function db(): Db {
  return (shared.belfryDb ??= openDb(config().databaseUrl));
}
