import type { Handlers, idempotencyOperations } from "@belay/protocol";
import type { StoreChore, StoreContext } from "./context.ts";

export const idempotencyHandlers: Handlers<typeof idempotencyOperations, StoreContext> = {};

export const idempotencyChores: StoreChore[] = [];
