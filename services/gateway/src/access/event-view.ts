import { type BelayEvent, hasCode, type LoggedEvent, type Store } from "@belay/protocol";
import type { Caller } from "./caller.ts";

/** The event as a caller may see it today, or nothing. The channel decides, so this holds for a later release's types too. */
export async function viewEvent(
  store: Store,
  { actor, tenantId }: Caller,
  { channel, ...event }: LoggedEvent,
): Promise<BelayEvent | undefined> {
  if (tenantId && event.tenantId !== tenantId) return undefined;
  if (!actor) return event;
  if (channel !== "workspace") return event.actor === actor ? event : undefined;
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
