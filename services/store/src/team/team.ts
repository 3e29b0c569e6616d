import type { Handlers, teamOperations } from "@belay/protocol";
import type { StoreContext } from "../context.ts";
import { once } from "./effects.ts";
import { memoryHandlers } from "./memories.ts";
import { postHandlers } from "./posts.ts";
import { taskHandlers } from "./tasks.ts";

export const teamHandlers: Handlers<typeof teamOperations, StoreContext> = {
  ...memoryHandlers,
  ...taskHandlers,
  ...postHandlers,

  claimEffect: async (context, { attemptId, ...request }) => ({
    first: (await once(context, request, async () => attemptId)) === attemptId,
  }),
};
