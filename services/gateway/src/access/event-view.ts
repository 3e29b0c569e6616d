import { type BelayEvent, channelOf, hasCode, type Store } from "@belay/protocol";
import type { Caller } from "./caller.ts";

/** The event as a caller may see it today, or nothing. */
export async function viewEvent(
  store: Store,
  { actor, tenantId }: Caller,
  event: BelayEvent,
): Promise<BelayEvent | undefined> {
  if (tenantId && event.tenantId !== tenantId) return undefined;
  if (!actor) return event;
  if (channelOf(event.type) !== "workspace") return event.actor === actor ? event : undefined;
  const { workspaceId, sessionId } = event;
  try {
    if (event.type === "commit.created") {
      // Work that is off the head is its session's, and its reviewers'.
      if (event.data.line !== "head" && event.actor !== actor && sessionId) await store.getDraft({ sessionId, actor });
      const { counts } = await store.getCommit({ workspaceId, actor, commit: event.data.commit });
      return { ...event, data: { ...event.data, counts } };
    }
    const { permissions } = await store.getWorkspace({ workspaceId, actor });
    if (event.type !== "permissions.changed") return permissions.length > 0 ? event : undefined;
    return event.data.actors.includes(actor) ? { ...event, data: { actors: [actor] } } : undefined;
  } catch (error) {
    if (hasCode(error, "not_found", "forbidden")) return undefined;
    throw error;
  }
}
