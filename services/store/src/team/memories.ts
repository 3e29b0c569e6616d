import {
  BelayError,
  type Handlers,
  type Memory,
  newEvent,
  newId,
  teamLimits,
  type teamOperations,
} from "@belay/protocol";
import { toPage } from "../db/database.ts";
import type { Writing } from "../db/parts.ts";
import { joinTeam, once } from "./effects.ts";

type MemoryRow = Memory & { seq: number };
type MemoryOperations = Pick<typeof teamOperations, "saveMemory" | "listMemories" | "forgetMemory">;

const COLUMNS = `id, actor, text, tags, created_at as "createdAt"`;
const IN_SCOPE = "workspace_id = $1 and ($2::text is null or actor = $2) and ($3::text is null or $3 = any (tags))";

/** Postgres takes `src/billing/tax.ts` for one word. This also gives its parts, so that `billing` finds it. */
function wordsSql(text: string): string {
  return `(to_tsvector('english', ${text}) || to_tsvector('english', translate(${text}, '/.@:<>', '      ')))`;
}

/**
 * A memory matches if it has any word of the query, because a question seldom repeats all of a fact's words.
 * Each word counts by how rare it is among the memories searched; among equals, ts_rank and then the newer decide.
 */
const SEARCH = `
  with asked as materialized (
    select array_to_tsvector(array[word])::text::tsquery as word
    from unnest(tsvector_to_array(${wordsSql("$6::text")})) as word),
  hits as (
    select id, count(*) over (partition by word) as found_in
    from memories join asked on words @@ word where ${IN_SCOPE}),
  scores as (
    select id, sum(ln(1 + (select count(*) from memories where ${IN_SCOPE})::float / found_in)::real::numeric) as score
    from hits group by id)
  select ${COLUMNS}, row_number() over (
      order by score desc, ts_rank(words, plainto_tsquery('english', $6), 1) desc, memories.seq desc) as seq
  from memories join scores using (id) order by seq offset $4 limit $5`;

const BROWSE = `select ${COLUMNS}, seq from memories where ${IN_SCOPE} and seq < $4 order by seq desc limit $5`;

export const memoryHandlers: Handlers<MemoryOperations, Writing> = {
  async saveMemory(parts, { text, tags, ...request }) {
    const { workspaceId, actor } = request;
    const memoryId = await once(parts, request, async ({ tx, origin }) => {
      const [kept] = await tx.rows<{ count: number }>(
        "select count(*) from memories where workspace_id = $1 and actor = $2",
        [workspaceId, actor],
      );
      if (kept && kept.count >= teamLimits.memoriesPerActor)
        throw new BelayError("too_large", `${actor} has ${kept.count} memories here, which is the limit; forget some`);
      const id = newId("mem");
      await tx.rows(
        `insert into memories (id, workspace_id, actor, text, tags, words)
         values ($1, $2, $3, $4, $5, setweight(${wordsSql("array_to_string($5::text[], ' ')")}, 'A') || ${wordsSql("$4::text")})`,
        [id, workspaceId, actor, text, [...new Set(tags)]],
      );
      parts.outbox.announce(tx, newEvent(origin, "memory.saved", { memoryId: id }));
      return id;
    });
    const [memory] = await parts.db.rows<Memory>(`select ${COLUMNS} from memories where id = $1`, [memoryId]);
    if (!memory) throw new BelayError("not_found", `memory ${memoryId} was saved, and has since been forgotten`);
    return memory;
  },

  async listMemories({ db }, { workspaceId, actor, query, tag, ...page }) {
    await joinTeam(db, { workspaceId, actor });
    const scope = [workspaceId, actor, tag];
    const rows = query
      ? await db.rows<MemoryRow>(SEARCH, [...scope, page.after ?? 0, page.limit + 1, query])
      : await db.rows<MemoryRow>(BROWSE, [...scope, page.after ?? Number.MAX_SAFE_INTEGER, page.limit + 1]);
    return toPage(rows, page, ({ seq: _, ...memory }) => memory);
  },

  async forgetMemory(parts, { memoryId, ...request }) {
    await once(parts, request, async ({ tx, origin }) => {
      const [owner] = await tx.rows<{ actor: string }>(
        "delete from memories where id = $1 and workspace_id = $2 and ($3::text is null or actor = $3) returning actor",
        [memoryId, request.workspaceId, request.actor],
      );
      if (!owner) throw new BelayError("not_found", `there is no memory ${memoryId}`);
      parts.outbox.announce(tx, newEvent({ ...origin, ...owner }, "memory.forgotten", { memoryId }));
      return memoryId;
    });
    return {};
  },
};
