import { hash, timingSafeEqual } from "node:crypto";
import { BelayError, type Store } from "@belay/protocol";
import type { FastifyRequest } from "fastify";

/** Who is calling. The admin has no actor, which is also how the store is told that no grants apply. */
export interface Caller {
  actor?: string;
  /** The only session that the token reaches. */
  sessionId?: string;
  readOnly: boolean;
}

/** Who may try a route. `session` also admits tokens narrowed to a session, which the route must hold to that session. */
export type Audience = "anyone" | "admin" | "actor" | "session";

declare module "fastify" {
  interface FastifyContextConfig {
    /** A route that does not say is for the admin alone. */
    audience?: Audience;
  }
  interface FastifyRequest {
    caller: Caller;
    /** Throws if the request's token has since expired or been revoked. */
    reauthenticate(): Promise<Caller>;
  }
}

export function authenticator(store: Store, adminToken: string): (request: FastifyRequest) => Promise<void> {
  const digest = (token: string): Buffer => hash("sha256", token, "buffer");
  const identify = async (header: string | undefined): Promise<Caller> => {
    const token = /^Bearer\s+(\S+)\s*$/i.exec(header ?? "")?.[1];
    if (!token) throw new BelayError("unauthenticated", "send a token, as `Authorization: Bearer <token>`");
    if (timingSafeEqual(digest(token), digest(adminToken))) return { readOnly: false };
    const { actor, sessionId, readOnly } = await store.authenticate({ token });
    return { actor, sessionId: sessionId ?? undefined, readOnly };
  };

  return async (request) => {
    const { audience = "admin" } = request.routeOptions.config;
    if (audience === "anyone" || request.is404) return;
    request.reauthenticate = () => identify(request.headers.authorization);
    const caller = await request.reauthenticate();
    request.caller = caller;
    if (audience === "admin" && caller.actor) throw new BelayError("forbidden", "this route needs the admin's token");
    if (caller.readOnly && !["GET", "HEAD"].includes(request.method))
      throw new BelayError("forbidden", "this token is read-only");
    const { sessionId } = request.params as { sessionId?: string };
    holdToSession(caller, audience === "session" ? (sessionId ?? caller.sessionId) : undefined);
  };
}

export function holdToSession(caller: Caller, sessionId: string | undefined): void {
  if (caller.sessionId && caller.sessionId !== sessionId)
    throw new BelayError("forbidden", `this token reaches session ${caller.sessionId} only`);
}
