import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

/** Binds and lets go, returning the port it got. Rejects with the system's error if it can't be had. */
export async function tryPort(port: number, host: string): Promise<number> {
  const server = createServer((socket) => socket.destroy()).listen(port, host);
  await once(server, "listening");
  const bound = (server.address() as AddressInfo).port;
  await once(server.close(), "close");
  return bound;
}
