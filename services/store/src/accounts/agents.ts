import {
  type AgentConfig,
  type AgentPatch,
  type agentOperations,
  BelayError,
  DEFAULT_AGENT_CONFIG,
  envVarForProvider,
  type Handlers,
  newId,
} from "@belay/protocol";
import { toPage } from "../db/database.ts";
import type { Reading } from "../db/parts.ts";
import { findAgent, noAgent } from "../records/agent-records.ts";

interface AgentRow {
  seq: number;
  config: AgentConfig;
}

/** A new provider brings its own key's variable, so that one provider's key is never sent to another by default. */
function patched(config: AgentConfig, patch: AgentPatch): AgentConfig {
  const given = Object.fromEntries(Object.entries(patch).filter(([, value]) => value !== undefined));
  const provider = patch.primaryProvider ?? config.primaryProvider;
  const envVar = provider === config.primaryProvider ? config.envVar : (envVarForProvider(provider) ?? "");
  const { id, createdAt } = config;
  return {
    ...config,
    envVar,
    ...given,
    tools: { ...config.tools, ...patch.tools },
    id,
    createdAt,
    updatedAt: Date.now(),
  };
}

export const agentHandlers: Handlers<typeof agentOperations, Reading> = {
  async createAgent({ db }, patch) {
    const config = patched({ ...DEFAULT_AGENT_CONFIG, id: patch.id ?? newId("agent"), createdAt: Date.now() }, patch);
    const text = "insert into agents (id, config) values ($1, $2) on conflict do nothing returning 1";
    if ((await db.rows(text, [config.id, JSON.stringify(config)])).length === 0)
      throw new BelayError("conflict", `there is already an agent ${config.id}; patch it, or choose another id`);
    return config;
  },

  getAgent: ({ db }, { agentId }) => findAgent(db, agentId),

  async getSessionAgent({ db }, { sessionId }) {
    const [row] = await db.rows<{ agent_id: string | null; config: AgentConfig | null }>(
      "select agent_id, config from sessions s left join agents a on a.id = s.agent_id where s.id = $1",
      [sessionId],
    );
    if (!row) throw new BelayError("not_found", `there is no session ${sessionId}`);
    return row.agent_id === null ? DEFAULT_AGENT_CONFIG : row.config;
  },

  async listAgents({ db }, page) {
    const text = "select seq, config from agents where seq > $1 order by seq limit $2";
    return toPage(await db.rows<AgentRow>(text, [page.after ?? 0, page.limit + 1]), page, (row) => row.config);
  },

  updateAgent: ({ db }, { agentId, patch }) =>
    db.transaction(async (tx) => {
      await tx.rows("select from agents where id = $1 for update", [agentId]);
      const config = patched(await findAgent(tx, agentId), patch);
      await tx.rows("update agents set config = $2 where id = $1", [agentId, JSON.stringify(config)]);
      return config;
    }),

  async deleteAgent({ db }, { agentId }) {
    if ((await db.rows("delete from agents where id = $1 returning 1", [agentId])).length === 0) throw noAgent(agentId);
    return {};
  },
};
