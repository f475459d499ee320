import fc from "fast-check";
import { OpenApi, type Operation } from "@/tests/support/open-api";
import { expect, test } from "./fixtures";

/** None of these is an address, a provider or a channel's kind, so no request can make Belfry call out. */
const JUNK: unknown[] = [
  ...[
    "",
    " ",
    "\0",
    "a\0b",
    "\ud83d",
    "%",
    "'\"\\",
    "__proto__",
    "constructor",
    "-1",
    "1e400",
    "9".repeat(30),
    "字".repeat(300),
  ],
  ...[null, true, 0, -1, 0.5, 2 ** 31, 1e18, 1e308, [], [null], ["\0"], [[]], {}, { "\0": "\ud83d" }, { length: 1 }],
  ...[
    "0000-01-01T00:00:00Z",
    "9999-12-31T23:59:59-23:00",
    "+275760-09-13T00:00:00Z",
    "9999999999999_a",
    "999999999999999",
  ],
];

const VALID: Record<string, object> = {
  "POST /api/v1/tasks": { task_description: "Junk" },
  "POST /api/v1/tasks/{id}/messages": { text: "Junk" },
  "POST /api/v1/conversations/{id}/messages": { text: "Junk" },
  "POST /api/v1/schedules": { name: "Junk", message: "Junk", every_seconds: 86_400 },
  "POST /api/v1/schedules/preview": { every_seconds: 60 },
};

test("no junk in any field of any route gives a 500", async ({ api, app }) => {
  const document = await OpenApi.read(api);
  const ids: Record<string, string> = {
    conversations: (await api.post<{ id: string }>("/conversations")).id,
    tasks: (await app.ended(await app.task("Junk"))).id,
    schedules: (await api.post<{ id: string }>("/schedules", VALID["POST /api/v1/schedules"])).id,
    notifications: (await app.cards(1))[0]?.id ?? "",
  };
  const encode = (value: unknown) =>
    encodeURIComponent((typeof value === "string" ? value : JSON.stringify(value)).toWellFormed());
  const failures: string[] = [];

  async function send(operation: Operation, field: string, value: unknown) {
    const { method, path, parameters } = operation;
    const place = parameters.find(({ name }) => name === field)?.in ?? "body";
    const id = place === "path" ? encode(value) || "-" : (ids[path.split("/")[3] ?? ""] ?? "missing");
    const url = path.replace(/\{\w+\}/, id) + (place === "query" ? `?${field}=${encode(value)}` : "");
    const fields = { ...VALID[`${method} ${path}`], ...(place === "body" && { [field]: value }) };
    const body = method === "GET" ? undefined : JSON.stringify(field === "" ? value : fields);
    const response = await api.fetch(url, { method, body });
    const text = await response.text();
    if (response.status >= 500) failures.push(`${method} ${url} ${body}: ${response.status} ${text}`);
  }

  // Deleting comes last, so that the other routes meet rows that exist.
  const operations = document.operations.toSorted(
    (a, b) => Number(a.method === "DELETE") - Number(b.method === "DELETE"),
  );
  let seed = 1;
  for (const operation of operations) {
    const inBody = Object.keys(operation.requestBody?.content["application/json"]?.schema?.properties ?? {});
    const inUrl = operation.parameters.filter((parameter) => parameter.in !== "header").map(({ name }) => name);
    for (const field of [...inUrl, ...inBody, ...(operation.requestBody ? [""] : [])]) {
      // A seeded few for each field; ALL_JUNK=1 tries them all.
      const size = process.env.ALL_JUNK ? JUNK.length : 6;
      const [values = []] = fc.sample(fc.shuffledSubarray(JUNK, { minLength: size, maxLength: size }), {
        seed: seed++,
        numRuns: 1,
      });
      await Promise.all(values.map((value) => send(operation, field, value)));
    }
  }
  for (const path of ["/api/v1/tasks/%", "/api/v1/tasks/%ff", "/api/v1/tasks?q=%ff%", "/tasks/%ff", "/c/%00"]) {
    const { status } = await api.fetch(path);
    if (status >= 500) failures.push(`${path}: ${status}`);
  }
  expect(failures).toEqual([]);
  await app.idle();
});
