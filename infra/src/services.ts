import type { ServiceName } from "@belay/protocol";
import type { Service } from "@belay/service";

/** Loaded on demand, so that a process holds the code of its own service only. */
export const services: Record<ServiceName, () => Promise<Service>> = {
  store: async () => (await import("@belay/store")).storeService,
  sandbox: async () => (await import("@belay/sandbox")).sandboxService,
  "bash-tool": async () => (await import("@belay/bash-tool")).bashToolService,
  agent: async () => (await import("@belay/agent")).agentService,
  gateway: async () => (await import("@belay/gateway")).gatewayService,
};
