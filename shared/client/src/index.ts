export { BelayError, type BelayEvent } from "@belay/protocol";
export { BelayClient } from "./client.ts";
export type { EventFilter } from "./events.ts";
export type { ClientOptions } from "./http.ts";
