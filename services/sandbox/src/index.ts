export { findEngine } from "./engines/find-engine.ts";
export { NativeSandboxProvider } from "./provider.ts";
export type { SandboxProviderOptions } from "./provider-options.ts";
export { sandboxService } from "./service.ts";
