import { type BelayEvent, channelOf, hasCode, type Store } from "@belay/protocol";
import type { Caller } from "./auth.ts";

/** The event as a caller may see it today, or nothing. */
export async function viewEvent(store: Store, { actor }: Caller, event: BelayEvent): Promise<BelayEvent | undefined> {
  if (!actor) return event;
  if (channelOf(event.type) !== "workspace") return event.actor === actor ? event : undefined;
  const { workspaceId } = event;
  try {
    if (event.type === "commit.created") {
      const { counts } = await store.getCommit({ workspaceId, actor, commit: event.data.commit });
      return { ...event, data: { ...event.data, counts } };
    }
    await store.getWorkspace({ workspaceId, actor });
    if (event.type !== "permissions.changed") return event;
    return event.data.actors.includes(actor) ? { ...event, data: { actors: [actor] } } : undefined;
  } catch (error) {
    if (hasCode(error, "not_found", "forbidden")) return undefined;
    throw error;
  }
}
