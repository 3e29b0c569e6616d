import { hash } from "node:crypto";
import { pause } from "@belay/chores";
import { BelayError, Id, KEY_HOLD_MS, type KeyClaim, newId, type Store, text, validate } from "@belay/protocol";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { Keys } from "../access/keys.ts";
import type { App } from "./app.ts";
import { RETRY_AFTER_SECONDS } from "./errors.ts";

export const IdempotencyKey = text(255);
/** How long a repeat waits for the answer to the first request. */
const AWAIT_FIRST_MS = 20_000;
const POLL_MS = 100;

declare module "fastify" {
  interface FastifyContextConfig {
    /** The route makes its ids with `idFor`, so the store's own record answers a repeat, and no answer need be kept. */
    derivesIds?: boolean;
  }
}

type KeyStore = Pick<Store, "claimKey" | "holdKey" | "answerKey" | "releaseKey">;

interface Answer {
  status: number;
  body?: string;
}

interface Hold {
  key: string;
  holder: string;
  renewal: NodeJS.Timeout;
  /** The request failed in a way that leaves its effect unknown. */
  inDoubt?: boolean;
}

const REFUSALS = {
  mismatched: "this Idempotency-Key was used for a different request; use a new key",
  busy: "the first request with this Idempotency-Key is still in progress; try again",
  abandoned:
    "the first request with this Idempotency-Key was cut off and may have taken effect; check, then use a new key",
  erased: "what the first request with this Idempotency-Key made has since been deleted; use a new key",
};

/** The caller, the route and the key; nothing if there is no key. */
function scopeOf({ headers, caller, routeOptions, params }: FastifyRequest): unknown[] | undefined {
  const header = headers["idempotency-key"];
  if (header === undefined) return undefined;
  const key = validate(IdempotencyKey, header, "Idempotency-Key");
  return [
    caller.actor,
    caller.sessionId,
    caller.readOnly,
    routeOptions.url,
    params,
    key,
    ...(caller.tenantId ? [caller.tenantId] : []),
  ];
}

/** The id of what a request creates. With an `Idempotency-Key`, the same caller gets the same id on the same URL. */
export function idFor(request: FastifyRequest, prefix: string): string {
  const scope = scopeOf(request);
  return scope ? derivedId(prefix, scope) : newId(prefix);
}

export function derivedId(prefix: string, ...from: unknown[]): string {
  return `${prefix}_${hash("sha256", JSON.stringify(from)).slice(0, 24)}`;
}

/** Makes every POST take effect at most once for each `Idempotency-Key`, and answers a repeat as it did the first. */
export function useIdempotency(app: App, store: KeyStore, keys: Keys, closing: AbortSignal): void {
  const holds = new WeakMap<FastifyRequest, Hold>();

  async function claim(attempt: { key: string; holder: string; fingerprint: string }): Promise<KeyClaim> {
    for (const deadline = Date.now() + AWAIT_FIRST_MS; ; await pause(POLL_MS)) {
      const claimed = await store.claimKey(attempt);
      if (claimed.state !== "busy" || closing.aborted || Date.now() > deadline) return claimed;
    }
  }

  async function settle({ key, holder, inDoubt }: Hold, params: unknown, answer: Answer): Promise<unknown> {
    if (inDoubt) return store.holdKey({ key, holder, forMs: 0 });
    if (answer.status >= 400) return store.releaseKey({ key, holder });
    const concerns = [params, JSON.parse(answer.body ?? "{}")].flatMap(idsIn);
    return store.answerKey({ key, holder, concerns, sealed: await keys.seal(answer) });
  }

  app.addHook("preHandler", async (request, reply): Promise<FastifyReply | undefined> => {
    const applies = request.method === "POST" && request.caller && !request.routeOptions.config.derivesIds;
    const scope = applies && scopeOf(request);
    if (!scope) return undefined;
    const held = { key: keys.sign("key", scope), holder: newId("try") };
    const claimed = await claim({ ...held, fingerprint: keys.sign("request", request.query, request.body) });
    if (claimed.state === "answered") {
      const { status, body } = await keys.unseal<Answer>(claimed.sealed);
      return reply.status(status).type("application/json").header("idempotent-replayed", "true").send(body);
    }
    if (claimed.state === "busy") reply.header("retry-after", RETRY_AFTER_SECONDS);
    if (claimed.state !== "claimed") throw new BelayError("conflict", REFUSALS[claimed.state]);
    const renew = (): unknown => Promise.allSettled([store.holdKey({ ...held, forMs: KEY_HOLD_MS })]);
    holds.set(request, { ...held, renewal: setInterval(renew, KEY_HOLD_MS / 4).unref() });
    return undefined;
  });

  app.addHook("onError", async (request, _reply, error) => {
    const hold = holds.get(request);
    if (hold) hold.inDoubt = !(error instanceof BelayError) || ["unavailable", "internal"].includes(error.code);
  });

  // Before the answer leaves, so that whoever has seen it can also have it again.
  app.addHook("onSend", async (request, reply, payload) => {
    const hold = holds.get(request);
    if (!hold) return;
    holds.delete(request);
    const answer = { status: reply.statusCode, body: typeof payload === "string" ? payload : undefined };
    await settle(hold, request.params, answer)
      .catch((error: unknown) => request.log.warn({ err: error }, "could not record an idempotent request"))
      .finally(() => clearInterval(hold.renewal));
  });
}

function idsIn(record: object): string[] {
  return Object.entries(record).flatMap(([name, value]) =>
    ["id", "workspaceId", "sessionId"].includes(name) ? (Id.safeParse(value).data ?? []) : [],
  );
}
