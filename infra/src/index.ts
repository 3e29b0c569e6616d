// What `belay-harness` exports: the parts that an application can assemble in its own process.
export {
  Agent,
  type AgentOptions,
  AnthropicAdapter,
  ChatCompletionsAdapter,
  type ModelAdapter,
  ModelError,
  type ModelReply,
  type ModelRequest,
  ResponsesAdapter,
} from "@belay/agent";
export { BashTool, type BashToolOptions } from "@belay/bash-tool";
export { type Bus, type BusOptions, connectBus, Events } from "@belay/bus";
export { type Bash, BelayError, type Sandboxes, type Store } from "@belay/protocol";
export { BashClient, SandboxFleet, storeClient } from "@belay/remotes";
export { NativeSandboxProvider, type SandboxProviderOptions } from "@belay/sandbox";
export { PostgresWorkspaceStore, type StoreOptions, type Validator } from "@belay/store";
