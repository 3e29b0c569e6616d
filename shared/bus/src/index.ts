export * from "./bus.ts";
export * from "./deltas.ts";
export * from "./events.ts";
export * from "./jobs.ts";
export * from "./leases.ts";
export * from "./presence.ts";
export * from "./server.ts";
export * from "./stream.ts";
