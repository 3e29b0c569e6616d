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
export { gatewayDriver } from "./gateway-driver.ts";
export { type MapContext, mapNativeEvent, nativeFrameId } from "./map-native-event.ts";
export type { NativeDriver, NativeDriverFactory, NativeEvent } from "./native.ts";
export { NativeAdapter } from "./native-adapter.ts";
export type { RuntimeAdapter, RuntimeEvent } from "./runtime.ts";
