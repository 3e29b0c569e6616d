import type { Handlers, historyOperations } from "@belay/protocol";
import type { StoreChore, StoreContext } from "../context.ts";

export const historyHandlers: Handlers<typeof historyOperations, StoreContext> = {};

export const historyChores: StoreChore[] = [];
