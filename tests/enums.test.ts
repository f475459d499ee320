import * as enums from "@/lib/db/generated/enums";
import { expect, test } from "./support/fixtures";

test("the database allows exactly the values of each enum in the schema", async ({ app }) => {
  const columns = await app.db.$queryRaw<{ type: string; check: string | null }[]>`
    SELECT domain_name::text AS "type", (
      SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conname = table_name || '_' || column_name || '_enum'
    ) AS "check"
    FROM information_schema.columns WHERE table_schema = current_schema() AND domain_name IS NOT NULL`;
  expect(new Set(columns.map(({ type }) => type))).toEqual(new Set(Object.keys(enums)));
  for (const { type, check } of columns) {
    const allowed = check?.match(/\{(.*)\}/)?.[1].split(",");
    expect(new Set(allowed), type).toEqual(new Set(Object.keys(Reflect.get(enums, type))));
  }
});
