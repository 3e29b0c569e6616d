import { BelayError, type Store, SUBSCRIBER_TOKEN_PREFIX, type Subscriber, type Token } from "@belay/protocol";
import type { FastifyRequest } from "fastify";
import { isSameSecret, type UrlSigner } from "./url-signer.ts";

/** Who is calling. The admin has no actor, which is also how the store is told that no grants apply. */
export interface Caller {
  /** The id of the token or of the subscriber. The admin has none. */
  id?: string;
  actor?: string;
  /** The only session that the token reaches. */
  sessionId?: string;
  readOnly: boolean;
  expiresAt?: string;
  /** A subscriber has no actor either, so only the audience `subscriber` ever meets one. */
  subscriber?: Subscriber;
}

/**
 * Who may try a route, beside the admin. `session` admits actors' tokens, those narrowed to a session too. Unless it has
 * a `sessionId` parameter, such a route must call `holdToSession`.
 */
export type Audience = "anyone" | "admin" | "actor" | "session" | "subscriber";

declare module "fastify" {
  interface FastifyContextConfig {
    /** A route that does not say is for the admin alone. */
    audience?: Audience;
    /** A POST that changes nothing, which a read-only token may therefore make. */
    readOnly?: boolean;
  }
  interface FastifyRequest {
    caller: Caller;
    /** Throws if the request's token has since expired or been revoked. */
    reauthenticate(): Promise<Caller>;
  }
}

const ADMIN: Caller = { readOnly: false };
const READING = ["GET", "HEAD"];

/** Sets `request.caller` from the bearer token or the URL's signature, or throws `unauthenticated`. */
export function authenticator(
  store: Store,
  adminToken: string,
  signer: UrlSigner,
): (request: FastifyRequest) => Promise<void> {
  const byToken = async (header: string | undefined): Promise<Caller> => {
    const token = /^Bearer\s+(\S+)\s*$/i.exec(header ?? "")?.[1];
    if (!token) throw new BelayError("unauthenticated", "send a token, as `Authorization: Bearer <token>`");
    if (isSameSecret(token, adminToken)) return ADMIN;
    if (!token.startsWith(SUBSCRIBER_TOKEN_PREFIX)) return callerOf(await store.authenticate({ token }));
    const subscriber = await store.authenticateSubscriber({ token });
    return { id: subscriber.id, readOnly: true, subscriber };
  };

  return async (request) => {
    const { signature } = request.query as { signature?: unknown };
    if (signature !== undefined && READING.includes(request.method)) {
      const tokenId = signer.verify(request.url, String(signature));
      request.reauthenticate = async () => (tokenId ? callerOf(await store.authenticate({ tokenId })) : ADMIN);
    } else request.reauthenticate = () => byToken(request.headers.authorization);
    request.caller = await request.reauthenticate();
  };
}

function callerOf({ id, actor, sessionId, readOnly, expiresAt }: Token): Caller {
  return { id, actor, readOnly, sessionId: sessionId ?? undefined, expiresAt: expiresAt ?? undefined };
}

/** Throws `forbidden` unless the caller belongs to the route's audience. */
export function admit({ caller, method, params, routeOptions }: FastifyRequest): void {
  const { audience = "admin", readOnly = READING.includes(method) } = routeOptions.config;
  if (caller.subscriber && audience !== "subscriber")
    throw new BelayError("forbidden", "a subscriber's token reads GET /v1/events only");
  if (caller.actor && audience !== "actor" && audience !== "session")
    throw new BelayError("forbidden", "this route needs the admin's token");
  if (caller.readOnly && !readOnly) throw new BelayError("forbidden", "this token is read-only");
  const { sessionId = caller.sessionId } = params as { sessionId?: string };
  holdToSession(caller, audience === "session" ? sessionId : undefined);
}

export function holdToSession(caller: Caller, sessionId: string | undefined): void {
  if (caller.sessionId && caller.sessionId !== sessionId)
    throw new BelayError("forbidden", `this token reaches session ${caller.sessionId} only`);
}
