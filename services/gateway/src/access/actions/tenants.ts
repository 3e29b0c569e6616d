import { BelayError, KNOWN_PROVIDERS, type Tenant } from "@belay/protocol";
import type { RequestOf, Scope } from "../scope.ts";
import { listProviders } from "./agents.ts";

export function putTenant({ store, caller }: Scope, request: RequestOf<"putTenant">): Promise<Tenant> {
  return store.putTenant({ ...request, onlyLower: caller.kind !== "operator" });
}

export async function deleteTenant({ store, streams }: Scope, request: RequestOf<"deleteTenant">): Promise<void> {
  await store.deleteTenant(request);
  await streams.revoke(request.tenantId);
}

export async function putTenantKey(scope: Scope, request: RequestOf<"putTenantKey">): Promise<Tenant> {
  if (!KNOWN_PROVIDERS.some((id) => id === request.provider)) {
    const known = (await listProviders(scope)).data.map(({ id }) => id);
    if (!known.includes(request.provider))
      throw new BelayError("invalid_request", `there is no such provider; use one of ${known.join(", ")}`);
  }
  return scope.store.putTenantKey(request);
}
