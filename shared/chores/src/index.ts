export * from "./any-signal.ts";
export * from "./chore.ts";
export * from "./slots.ts";
