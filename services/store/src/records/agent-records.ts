import { type AgentConfig, BelayError } from "@belay/protocol";
import type { Sql } from "../db/database.ts";

export function noAgent(agentId: string): BelayError {
  return new BelayError("not_found", `there is no agent ${agentId}`);
}

/** With a `tenantId`, another tenant's agent looks the same as one that does not exist. */
export async function findAgent(sql: Sql, agentId: string, tenantId?: string): Promise<AgentConfig> {
  const [row] = await sql.rows<{ config: AgentConfig }>(
    "select config from agents where id = $1 and (tenant_id = $2) is not false",
    [agentId, tenantId],
  );
  if (!row) throw noAgent(agentId);
  return row.config;
}
