import { hash } from "node:crypto";
import { newId } from "@belay/protocol";
import type { FastifyRequest } from "fastify";

/** The id of what a request creates. With an `Idempotency-Key`, the same caller gets the same id on the same URL. */
export function idFor(request: FastifyRequest, prefix: string): string {
  const key = request.headers["idempotency-key"];
  if (!key) return newId(prefix);
  const scope = [request.caller.actor ?? null, request.routeOptions.url, request.params, key];
  return `${prefix}_${hash("sha256", JSON.stringify(scope)).slice(0, 24)}`;
}
