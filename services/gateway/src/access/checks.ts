import { BelayError, noGrant, type Place, type PlaceKind, type Store } from "@belay/protocol";
import type { Caller } from "./caller.ts";
import { AUDIENCES, type Rule } from "./rules.ts";

/** The fields by which a request says whom and what it concerns. */
export interface Named {
  actor?: string;
  workspaceId?: string;
  sessionId?: string;
  executionId?: string;
  approvalId?: string;
}

/** Throws `forbidden` unless this kind of caller may try this at all. It needs no request, so a door can ask early. */
export function admit(caller: Caller, { audience, does }: Rule): void {
  if (!AUDIENCES[audience].some((kind) => kind === caller.kind))
    throw forbidden(
      caller.subscriber ? "a subscriber's token reads GET /v1/events only" : "this route needs the admin's token",
    );
  if (caller.readOnly && does !== "read") throw forbidden("this token is read-only");
  if (audience !== "session") holdToSession(caller, undefined);
}

/** The request as this caller makes it. Throws unless all that it names is within the caller's reach. */
export async function confine<Request extends Named>(
  store: Pick<Store, "locate">,
  caller: Caller,
  rule: Rule,
  request: Request,
): Promise<Request> {
  const { actor } = caller;
  if (!actor) return request;
  if (rule.reach === "filter") return { ...request, actor };
  if ((request.actor ?? actor) !== actor) throw forbidden(`this token acts for ${actor} only`);
  const { sessionId, executionId, approvalId } = request;
  if (sessionId) holdToSession(caller, sessionId);
  // An execution that is named beside its session is yet to be made.
  const named = sessionId ? { session: sessionId } : { execution: executionId, approval: approvalId };
  for (const [kind, id] of Object.entries(named) as [PlaceKind, string | undefined][])
    if (id) checkPlace(caller, rule, kind, id, await store.locate({ kind, id }));
  return { ...request, actor };
}

/** What is another's looks the same as what does not exist. */
function checkPlace(caller: Caller, { reach }: Rule, kind: string, id: string, place: Place | null): void {
  const isOwn = place?.actor === caller.actor;
  if (!place || (!isOwn && reach !== "shared")) throw new BelayError("not_found", `there is no ${kind} ${id}`);
  holdToSession(caller, place.sessionId);
  if (isOwn && !place.granted) throw noGrant(place.actor, place.workspaceId);
}

function holdToSession(caller: Caller, sessionId: string | undefined): void {
  if (caller.sessionId && caller.sessionId !== sessionId)
    throw forbidden(`this token reaches session ${caller.sessionId} only`);
}

function forbidden(message: string): BelayError {
  return new BelayError("forbidden", message);
}
