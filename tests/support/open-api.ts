import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import type { Api } from "./api";

interface Described {
  security?: unknown[];
  parameters: { name: string; in: string }[];
  requestBody?: { content: Record<string, { schema?: { properties: object } }> };
  responses: Record<string, { content: Record<string, { schema?: { $ref: string } }> }>;
}

export interface Operation extends Described {
  method: string;
  path: string;
}

/** The running app's own description of itself. */
export class OpenApi {
  readonly operations: Operation[];
  #ajv = addFormats(new Ajv2020({ strict: false }));

  private constructor(document: { paths: Record<string, Record<string, Described>> }) {
    this.#ajv.addSchema(document, "api");
    this.operations = Object.entries(document.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, described]) => ({ ...described, method: method.toUpperCase(), path })),
    );
  }

  static async read(api: Api): Promise<OpenApi> {
    return new OpenApi(await api.get("/openapi.json"));
  }

  /** How an answer differs from what the document promises; empty when it doesn't. */
  async mismatch({ responses }: Operation, response: Response): Promise<string> {
    const promised = responses[response.status] ?? (response.ok ? undefined : responses.default);
    const mediaType = response.headers.get("content-type")?.split(";")[0] ?? "";
    const content = promised?.content[mediaType];
    if (!content) return `${response.status} with ${mediaType} is not described`;
    const matches = !content.schema || this.#ajv.validate(`api${content.schema.$ref}`, await response.clone().json());
    return matches ? "" : this.#ajv.errorsText();
  }
}
