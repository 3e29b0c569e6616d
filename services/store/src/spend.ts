import type { Handlers, spendOperations } from "@belay/protocol";
import type { StoreContext } from "./context.ts";

export const spendHandlers: Handlers<typeof spendOperations, StoreContext> = {};
