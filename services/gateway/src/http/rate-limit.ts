import { BelayError } from "@belay/protocol";
import rateLimit from "@fastify/rate-limit";
import type { FastifyReply, FastifyRequest } from "fastify";
import { accountOf } from "../access/caller.ts";
import type { App } from "./app.ts";

const WINDOW_MS = 60_000;
const REMEMBERED_CALLERS = 100_000;

/**
 * Counts a request against its caller's account, or else against its address. Throws
 * `rate_limited` past `perMinute`. Each replica counts for itself, so counting costs no round trip.
 */
export async function rateLimiter(
  app: App,
  perMinute: number,
): Promise<(request: FastifyRequest, reply: FastifyReply) => Promise<void>> {
  await app.register(rateLimit, {
    global: false,
    max: perMinute,
    timeWindow: WINDOW_MS,
    cache: REMEMBERED_CALLERS,
    keyGenerator: ({ caller, ip }) => (caller && accountOf(caller)) ?? ip,
    errorResponseBuilder: (_request, { after }) =>
      new BelayError("rate_limited", `a caller may make ${perMinute} requests a minute; try again in ${after}`),
  });
  const count = app.rateLimit();
  return async (request, reply) => void (await count.call(app, request, reply));
}
