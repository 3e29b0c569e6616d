import { Id, type Memory, MemoryQuery, NewMemory, type Page, type Store } from "@belay/protocol";
import { z } from "zod";
import type { Tool } from "../tool.ts";
import { type Calling, fittingPage, paging, teamTool } from "./team-tool.ts";

const { query, tag } = MemoryQuery.shape;

export function memoryTools(store: Store): Tool[] {
  const list = (input: z.output<typeof MemoryQuery>, calling: Calling): Promise<Page<Memory>> =>
    fittingPage(input.limit, (limit) => store.listMemories({ ...calling, ...input, limit }));

  return [
    teamTool(
      "memory_save",
      "Saves a fact for this user's later sessions in this workspace: a preference, a decision, something that was hard to find out. Do not save secrets, or what the files already say.",
      NewMemory,
      async (input, calling) => ({ saved: (await store.saveMemory({ ...calling, ...input })).id }),
    ),
    teamTool(
      "memory_search",
      "Finds saved facts that have any of the query's words, best match first. Search before asking for something that an earlier session may have learned.",
      z.strictObject({ query: query.unwrap(), tag, ...paging(10) }),
      list,
    ),
    teamTool("memory_browse", "Lists saved facts, newest first.", z.strictObject({ tag, ...paging(20) }), list),
    teamTool(
      "memory_forget",
      "Erases a saved fact that is wrong or out of date.",
      z.strictObject({ memoryId: Id }),
      async ({ memoryId }, calling) => {
        await store.forgetMemory({ ...calling, memoryId });
        return { forgotten: memoryId };
      },
    ),
  ];
}
