import type { Page } from "@/lib/domain/wire/page";

type Method = "GET" | "POST" | "PATCH" | "PUT" | "DELETE";

/** The owner's REST client. Paths are under /api/v1, and an answer other than 2xx throws. */
export class Api {
  constructor(
    readonly origin: string,
    readonly token: string,
  ) {}

  /** For statuses and headers: the path is from the root, and any answer is returned. */
  fetch(path: string, init: RequestInit & { headers?: Record<string, string> } = {}): Promise<Response> {
    return fetch(this.origin + path, { ...init, headers: { authorization: `Bearer ${this.token}`, ...init.headers } });
  }

  get<Body>(path: string): Promise<Body> {
    return this.#json("GET", path);
  }

  post<Body>(path: string, body: object = {}): Promise<Body> {
    return this.#json("POST", path, body);
  }

  patch<Body>(path: string, body: object): Promise<Body> {
    return this.#json("PATCH", path, body);
  }

  delete<Body>(path: string): Promise<Body> {
    return this.#json("DELETE", path);
  }

  /** Every page of a list. */
  async all<Item>(path: string): Promise<Item[]> {
    const items: Item[] = [];
    for (let cursor: string | null = ""; cursor !== null;) {
      const from: string = cursor && `&cursor=${encodeURIComponent(cursor)}`;
      const page = await this.get<Page<Item>>(`${path}${path.includes("?") ? "&" : "?"}limit=500${from}`);
      items.push(...page.items);
      cursor = page.next_cursor;
    }
    return items;
  }

  async #json<Body>(method: Method, path: string, body?: object): Promise<Body> {
    const sent = body && { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    const response = await this.fetch(`/api/v1${path}`, { method, ...sent });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return JSON.parse(text || "null") as Body;
  }
}
