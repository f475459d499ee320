import pg from "pg";

export interface Table {
  name: string;
  columns: string[];
}

export const quote = pg.escapeIdentifier;

export function columnList({ columns }: Table): string {
  return columns.map(quote).join(", ");
}

/** The tables of the current schema, each after those that it refers to. Deferred references impose no order. */
export async function listTables(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query<Table & { needs: string[] }>(`
    SELECT t.relname AS name,
      ARRAY(SELECT attname::text FROM pg_attribute
            WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum) AS columns,
      ARRAY(SELECT r.relname::text FROM pg_constraint k JOIN pg_class r ON r.oid = k.confrelid
            WHERE k.conrelid = t.oid AND k.contype = 'f' AND NOT k.condeferred) AS needs
    FROM pg_class t JOIN pg_namespace n ON n.oid = t.relnamespace
    WHERE n.nspname = current_schema() AND t.relkind = 'r' AND t.relname <> '_prisma_migrations'
    ORDER BY 1`);
  const seen = new Set<string>();
  const withNeeds = (name: string): Table[] => {
    const table = rows.find((row) => row.name === name);
    if (!table || seen.has(name)) return [];
    seen.add(name);
    return [...table.needs.flatMap(withNeeds), { name, columns: table.columns }];
  };
  return rows.flatMap((row) => withNeeds(row.name));
}

/** The last value that each sequence of the current schema gave out, for those that have given any. */
export async function readSequences(client: pg.Client): Promise<Record<string, string>> {
  const { rows } = await client.query<{ name: string; value: string }>(`
    SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
    WHERE schemaname = current_schema() AND last_value IS NOT NULL`);
  return Object.fromEntries(rows.map((row) => [row.name, row.value]));
}

export async function writeSequences(client: pg.Client, values: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(values)) {
    // A rollback doesn't undo setval, unless the same transaction has first given the sequence new storage.
    await client.query(`ALTER SEQUENCE ${quote(name)} RESTART`);
    await client.query("SELECT setval(to_regclass($1), $2)", [quote(name), value]);
  }
}
