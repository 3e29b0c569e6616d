import type { Handlers, teamOperations } from "@belay/protocol";
import type { Writing } from "../db/parts.ts";
import { once } from "./effects.ts";
import { memoryHandlers } from "./memories.ts";
import { postHandlers } from "./posts.ts";
import { taskHandlers } from "./tasks.ts";

export const teamHandlers: Handlers<typeof teamOperations, Writing> = {
  ...memoryHandlers,
  ...taskHandlers,
  ...postHandlers,

  claimEffect: async (parts, { attemptId, ...request }) => ({
    first: (await once(parts, request, async () => attemptId)) === attemptId,
  }),
};
