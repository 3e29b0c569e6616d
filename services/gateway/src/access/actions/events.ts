import { EventFeed } from "../event-feed.ts";
import type { RequestOf, Scope } from "../scope.ts";

export interface OfTypes {
  types: string[];
}

export function sessionEvents(
  scope: Scope,
  { types, ...request }: RequestOf<"getSession"> & OfTypes,
): Promise<EventFeed> {
  const { store } = scope;
  return EventFeed.open(scope, types, async () => {
    const { id: sessionId, workspaceId } = await store.getSession(request);
    if (request.actor) await store.getWorkspace({ workspaceId, actor: request.actor });
    return { workspaceId, sessionId };
  });
}

export function workspaceEvents(
  scope: Scope,
  { types, ...request }: RequestOf<"getWorkspace"> & OfTypes,
): Promise<EventFeed> {
  return EventFeed.open(scope, types, async () => ({ workspaceId: (await scope.store.getWorkspace(request)).id }));
}

export function allEvents(scope: Scope, { types, tenantId }: OfTypes & { tenantId?: string }): Promise<EventFeed> {
  return EventFeed.open({ ...scope, caller: { ...scope.caller, tenantId } }, types, async () => ({}));
}
