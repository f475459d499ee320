import { useState } from "react";
import { useProbe } from "@/lib/client/probe";
import type { Connection } from "./use-connection";

export interface Listing {
  server: string;
  models?: string[];
  failure?: string;
}

/**
 * The models of the server that the form names now. They are asked for when a field is finished, never while it
 * is being typed, or the key would go to every half-typed address.
 */
export function useModelList(current: Connection): [Listing | null, (connection: Connection) => Promise<void>] {
  const list = useProbe("listModels");
  const [listing, setListing] = useState<Listing | null>(null);

  async function load(connection: Connection): Promise<void> {
    const server = JSON.stringify(connection.server);
    if (!connection.reachable || (listing?.server === server && listing.failure === undefined)) return;
    setListing({ server });
    const result = await list.run(connection.server);
    if (!result) return;
    const next = result.ok ? { server, models: result.data } : { server, failure: result.error.message };
    setListing((now) => (now?.server === server ? next : now));
  }

  return [listing?.server === JSON.stringify(current.server) ? listing : null, load];
}
