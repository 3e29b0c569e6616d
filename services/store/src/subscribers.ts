import type { Handlers, subscriberOperations } from "@belay/protocol";
import type { StoreContext } from "./context.ts";

export const subscriberHandlers: Handlers<typeof subscriberOperations, StoreContext> = {};
