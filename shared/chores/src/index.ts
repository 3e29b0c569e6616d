export * from "./any-signal.ts";
export * from "./chore.ts";
