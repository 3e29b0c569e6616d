export {
  type AgentConfig,
  agentConfigSchema,
  DEFAULT_AGENT_CONFIG,
  DEFAULT_MAX_TURNS,
  envVarForProvider,
  KNOWN_PROVIDERS,
  type KnownProvider,
  NATIVE_PROVIDER_ENV_VARS,
} from "@belay/protocol";
export { parseAgentConfig } from "./agent-config.ts";
