import { type AgentConfig, agentConfigSchema } from "@belay/protocol";

/** Null for input that is missing, corrupt or invalid. A run then uses `DEFAULT_AGENT_CONFIG`. */
export function parseAgentConfig(json: string | null): AgentConfig | null {
  try {
    return agentConfigSchema.parse(JSON.parse(json ?? ""));
  } catch {
    return null;
  }
}
