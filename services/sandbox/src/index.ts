export { findEngine } from "./engines/find-engine.ts";
export { NativeSandboxProvider, type SandboxProviderOptions } from "./provider.ts";
export { sandboxService } from "./service.ts";
