import { z } from "zod";

/** Beside it in the archive: `tables/NAME.copy` in COPY's text format, which every Postgres reads, and `workspace/`. */
export const MANIFEST_FILE = "belfry-backup.json";

export const Manifest = z.object({
  format: z.literal(1),
  version: z.string(),
  created_at: z.string(),
  migrations: z.array(z.string()),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()), rows: z.number() })),
  sequences: z.record(z.string(), z.string()),
  /** The workspace's symbolic links, by path. As archive entries, those that point outside would be refused. */
  links: z.array(z.object({ path: z.string(), target: z.string(), target_base64: z.base64().optional() })),
  /** Entries that are archived under a stand-in, with their real names. A folder comes after what is in it. */
  names: z.array(z.object({ path: z.string(), name_base64: z.base64() })).default([]),
  /** False for a backup of the records alone, whose restore leaves the workspace as it is. */
  workspace: z.boolean().default(true),
  /** Something sealed with BELFRY_SECRET, by which a restore can tell whether it has the same one. */
  secret_check: z.string().nullable(),
});
export type Manifest = z.infer<typeof Manifest>;
