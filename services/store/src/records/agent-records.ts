import { type AgentConfig, BelayError } from "@belay/protocol";
import type { Sql } from "../db/database.ts";

export function noAgent(agentId: string): BelayError {
  return new BelayError("not_found", `there is no agent ${agentId}`);
}

export async function findAgent(sql: Sql, agentId: string): Promise<AgentConfig> {
  const [row] = await sql.rows<{ config: AgentConfig }>("select config from agents where id = $1", [agentId]);
  if (!row) throw noAgent(agentId);
  return row.config;
}
