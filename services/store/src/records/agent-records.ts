import { type AgentConfig, BelayError } from "@belay/protocol";
import type { Sql } from "../db/database.ts";

export function noAgent(agentId: string): BelayError {
  return new BelayError("not_found", `there is no agent ${agentId}`);
}

/** With a `tenantId`, another tenant's agent looks the same as one that does not exist. Null is the want of a tenant. */
export async function findAgent(sql: Sql, agentId: string, tenantId?: string | null): Promise<AgentConfig> {
  const [row] = await sql.rows<{ config: AgentConfig }>(
    "select config from agents where id = $1 and ($2 or tenant_id is null or tenant_id = $3)",
    [agentId, tenantId === undefined, tenantId],
  );
  if (!row) throw noAgent(agentId);
  return row.config;
}
