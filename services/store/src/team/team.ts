import type { Handlers, teamOperations } from "@belay/protocol";
import type { StoreContext } from "../context.ts";

export const teamHandlers: Handlers<typeof teamOperations, StoreContext> = {};
