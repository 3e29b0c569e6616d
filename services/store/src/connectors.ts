import type { connectorOperations, Handlers } from "@belay/protocol";
import type { StoreContext } from "./context.ts";

export const connectorHandlers: Handlers<typeof connectorOperations, StoreContext> = {};
