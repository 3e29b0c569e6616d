import { fromBatch, hashOf, type ObjectSource, toBatch } from "@belay/bus";
import { BelayError, type Handlers, type objectOperations } from "@belay/protocol";
import type { StoreContext } from "../context.ts";
import type { Sql } from "../database.ts";

/** The objects travel as one binary parameter, because an array of bytea would be sent as hex. */
export async function putObjects(sql: Sql, objects: Uint8Array[]): Promise<void> {
  // In order of hash, so that two writers cannot deadlock.
  const sorted = [...new Map(objects.map((object) => [hashOf(object), object]))].sort(([a], [b]) => (a < b ? -1 : 1));
  const { sizes, bytes } = toBatch(sorted.map(([, object]) => object));
  await sql.rows(
    `insert into objects (hash, data)
     select decode(hash, 'hex'), substring($3::bytea from (sum(size) over (order by position) - size + 1)::int for size)
     from unnest($1::text[], $2::int[]) with ordinality as batch (hash, size, position)
     on conflict (hash) do update set touched_at = now()`,
    [sorted.map(([hash]) => hash), sizes, bytes],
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

export const objectHandlers: Handlers<typeof objectOperations, StoreContext> = {
  async putObjects({ db }, batch) {
    await putObjects(db, fromBatch(batch));
    return {};
  },

  getObjects: ({ db }, request) => objectSource(db).getObjects(request),
};
