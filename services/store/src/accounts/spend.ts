import {
  type Allowance,
  type BelayEvent,
  type Budget,
  type Handlers,
  type Spend,
  type spendOperations,
  storable,
} from "@belay/protocol";
import type { Sql, Transaction } from "../db/database.ts";
import type { Following } from "../db/parts.ts";
import { noAgent } from "../records/agent-records.ts";
import { findSession } from "../records/session-records.ts";

const SELECT_SPEND = `
  select date_trunc($2, hour, 'UTC') as time,
    case $1 when 'agent' then agent_id when 'session' then session_id when 'workspace' then workspace_id
            when 'actor' then actor when 'model' then model end as key,
    sum(calls)::bigint as calls, sum(unpriced_calls)::bigint as "unpricedCalls", sum(cost_usd)::float8 as "costUsd",
    json_build_object('inputTokens', sum(input_tokens), 'outputTokens', sum(output_tokens),
      'cachedInputTokens', sum(cached_input_tokens), 'cacheWriteTokens', sum(cache_write_tokens)) as usage
  from spend
  where ($3::timestamptz is null or hour >= date_trunc('hour', $3, 'UTC')) and ($4::timestamptz is null or hour < $4)
    and ($5::text is null or agent_id = $5) and ($6::text is null or session_id = $6)
    and ($7::text is null or workspace_id = $7) and ($8::text is null or actor = $8)
    and ($9::text is null or workspace_id in (select id from workspaces where tenant_id = $9))
  group by 1, 2 order by 1, "costUsd" desc, 2 offset $10 limit $11`;

/** Adds one call to the totals of its hour, its session and its agent. */
export async function recordCost(tx: Transaction, event: BelayEvent<"cost.recorded">): Promise<void> {
  const { agentId, provider, model, usage, costUsd } = event.data;
  const tokens = [usage.inputTokens, usage.outputTokens, usage.cachedInputTokens ?? 0, usage.cacheWriteTokens ?? 0];
  await tx.rows(
    `with session as (update sessions set spent_usd = spent_usd + $6 where id = $1 returning workspace_id, actor, agent_id),
       agent as (update agents set spent_usd = spent_usd + $6 where id = (select agent_id from session))
     insert into spend select date_trunc('hour', $2::timestamptz, 'UTC'), workspace_id, $1, actor, $3, $4, 1, $5, $7, $8, $9, $10, $6
     from session
     on conflict (session_id, hour, agent_id, model) do update set
       calls = spend.calls + 1, unpriced_calls = spend.unpriced_calls + $5, cost_usd = spend.cost_usd + $6,
       input_tokens = spend.input_tokens + $7, output_tokens = spend.output_tokens + $8,
       cached_input_tokens = spend.cached_input_tokens + $9, cache_write_tokens = spend.cache_write_tokens + $10`,
    [
      event.sessionId,
      new Date(Date.parse(event.time) || Date.now()),
      storable(agentId),
      storable(`${provider}/${model}`),
      costUsd === null ? 1 : 0,
      costUsd ?? 0,
      ...tokens,
    ],
  );
}

async function findBudget(sql: Sql, agentId: string | null): Promise<Budget | undefined> {
  const [row] = await sql.rows<{ config: { budgetUsd?: number | null }; spent: number }>(
    "select config, spent_usd::float8 as spent from agents where id = $1",
    [agentId],
  );
  return row && { budgetUsd: row.config.budgetUsd ?? null, spentUsd: row.spent };
}

function allowance(
  budgets: { agent?: Budget; session: Budget },
  heldByOthers: number,
  least: number,
  most: number,
): Allowance {
  const left = (budget?: Budget): number => (budget?.budgetUsd ? budget.budgetUsd - budget.spentUsd : Infinity);
  for (const of of ["session", "agent"] as const) {
    const { budgetUsd, spentUsd = 0 } = budgets[of] ?? {};
    if (budgetUsd && budgetUsd - spentUsd < least) return { status: "spent", of, budgetUsd, spentUsd };
  }
  const usd = Math.min(most, left(budgets.session), left(budgets.agent));
  return usd + heldByOthers > left(budgets.agent) ? { status: "contended" } : { status: "held", usd };
}

export const spendHandlers: Handlers<typeof spendOperations, Following> = {
  async listSpend({ db, archiver }, { groupBy, interval, from, to, after = "0", limit, ...only }) {
    await archiver.catchUp();
    const range = [from, to].map((moment) => moment && new Date(moment));
    const filters = [only.agentId, only.sessionId, only.workspaceId, only.actor, only.tenantId];
    const rows = await db.rows<Spend>(SELECT_SPEND, [groupBy, interval, ...range, ...filters, after, limit + 1]);
    return { data: rows.slice(0, limit), next: rows.length > limit ? String(Number(after) + limit) : null };
  },

  async getBudget({ db, archiver }, { agentId }) {
    await archiver.catchUp();
    const budget = await findBudget(db, agentId);
    if (!budget) throw noAgent(agentId);
    return budget;
  },

  async holdBudget({ db, archiver }, { sessionId, cursor, leastUsd, mostUsd }) {
    await archiver.catchUp();
    return db.transaction(async (tx) => {
      const { agent_id: agentId, budget_usd: budgetUsd, spent_usd } = await findSession(tx, { sessionId });
      await tx.rows("select pg_advisory_xact_lock(hashtext('belay.budget'), hashtext($1))", [agentId]);
      // Holds are read before the total. One that is settled in between is counted twice, and never missed.
      const [others] = await tx.rows<{ usd: number | null }>(
        "select sum(held_usd)::float8 as usd from sessions where agent_id = $1 and held_at >= settled_at and id <> $2",
        [agentId, sessionId],
      );
      const budgets = { agent: await findBudget(tx, agentId), session: { budgetUsd, spentUsd: Number(spent_usd) } };
      const result = allowance(budgets, others?.usd ?? 0, leastUsd, mostUsd);
      const hold = "update sessions set held_usd = $3, held_at = $2 where id = $1 and held_at <= $2";
      if (result.status === "held") await tx.rows(hold, [sessionId, cursor, result.usd]);
      return result;
    });
  },
};
