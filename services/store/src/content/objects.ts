import { fromBatch, hashOf, type ObjectSource, toBatch } from "@belay/content";
import { BelayError, type Handlers, type Holder, type objectOperations } from "@belay/protocol";
import type { Sql } from "../db/database.ts";
import type { Reading } from "../db/parts.ts";

/**
 * Stores the objects that `objectValues` lays out in $1 to $3. Storing one again changes its `touched_at`, which takes
 * it out of a collection that is under way.
 */
export const INSERT_OBJECTS = `
  insert into objects (hash, data)
  select decode(hash, 'hex'), substring($3::bytea from (sum(size) over (order by position) - size + 1)::int for size)
  from unnest($1::text[], $2::int[]) with ordinality as batch (hash, size, position)
  on conflict (hash) do update set touched_at = clock_timestamp()`;

/** The objects travel as one binary parameter, because an array of bytea would be sent as hex. */
export function objectValues(objects: Uint8Array[]): [hashes: string[], sizes: number[], bytes: Uint8Array] {
  // In order of hash, so that two writers cannot deadlock.
  const sorted = [...new Map(objects.map((object) => [hashOf(object), object]))].sort(([a], [b]) => (a < b ? -1 : 1));
  const { sizes, bytes } = toBatch(sorted.map(([, object]) => object));
  return [sorted.map(([hash]) => hash), sizes, bytes];
}

/** Content for a holder that has been erased is held by no one, and goes at the next collection. */
export async function putObjects(sql: Sql, objects: Uint8Array[], holder: Holder): Promise<void> {
  await sql.rows(
    `with held as (
       insert into holds (workspace_id, session_id, hashes)
       select id, $5, array(select decode(unnest($1::text[]), 'hex')) from workspaces
       where id = $4 and ($5::text is null or exists (select from sessions where id = $5 for key share))
       for key share)
     ${INSERT_OBJECTS}`,
    [...objectValues(objects), holder.workspaceId, holder.sessionId],
  );
}

export async function getObjects(sql: Sql, hashes: string[]): Promise<Buffer[]> {
  const rows = await sql.rows<{ data: Buffer | null }>(
    `select (select data from objects where hash = decode(wanted.hash, 'hex')) as data
     from unnest($1::text[]) with ordinality as wanted (hash, position) order by position`,
    [hashes],
  );
  return rows.map(({ data }) => {
    if (!data) throw new BelayError("not_found", "stored content is missing; its workspace may have been erased");
    return data;
  });
}

export function objectSource(sql: Sql): ObjectSource {
  return { getObjects: async ({ hashes }) => toBatch(await getObjects(sql, hashes)) };
}

export const objectHandlers: Handlers<typeof objectOperations, Reading> = {
  async putObjects({ db }, { holder, ...batch }) {
    await putObjects(db, fromBatch(batch), holder);
    return {};
  },

  getObjects: ({ db }, request) => objectSource(db).getObjects(request),
};
