import type { Connector, Identity, IssuedSubscriber, SignedUrl } from "@belay/protocol";
import { forbidden } from "../checks.ts";
import { isAddress, refuseChange } from "../reserved.ts";
import type { RequestOf, Scope } from "../scope.ts";

export async function describeCaller({ caller }: Scope): Promise<Identity> {
  const { actor = null, tenantId = null, can = null, sessionId = null, readOnly, expiresAt = null } = caller;
  return { actor, tenantId, can, sessionId, readOnly, expiresAt };
}

/** The URL never outlasts the token that signs it. */
export async function signUrl(
  { caller, signer }: Scope,
  { url, expiresInSeconds }: { url: URL; expiresInSeconds: number },
): Promise<SignedUrl> {
  const tokenEnds = caller.expiresAt ? Date.parse(caller.expiresAt) : Number.POSITIVE_INFINITY;
  return signer.sign(url, caller.id, Math.min(tokenEnds, Date.now() + Math.ceil(expiresInSeconds * 1000)));
}

export function putConnector({ store, caller }: Scope, request: RequestOf<"putConnector">): Promise<Connector> {
  if (caller.tenantId && isAddress(new URL(request.baseUrl).host)) refuseChange([["baseUrl", request.baseUrl]]);
  return store.putConnector(request);
}

export function createSubscriber(
  { store, caller }: Scope,
  request: RequestOf<"createSubscriber">,
): Promise<IssuedSubscriber> {
  if (caller.tenantId && request.direct)
    throw forbidden("direct: a NATS consumer is the operator's to give; leave it out, and read through the gateway");
  return store.createSubscriber(request);
}

export async function revokeToken({ store, streams }: Scope, request: RequestOf<"revokeToken">): Promise<void> {
  await store.revokeToken(request);
  await streams.revoke(request.tokenId);
}

export async function revokeSubscriber(
  { store, streams }: Scope,
  request: RequestOf<"revokeSubscriber">,
): Promise<void> {
  await store.revokeSubscriber(request);
  await streams.revoke(request.subscriberId);
}
