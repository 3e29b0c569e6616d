import { Name, PageRequest, ProviderKey, pageOf, Tenant, TenantPatch } from "@belay/protocol";
import { z } from "zod";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";

const params = z.object({ tenantId: Name });
const KeyParams = params.extend({ provider: Name });
const response = { 200: Tenant };

export function tenantRoutes(app: App): void {
  app.put(
    "/v1/tenants/:tenantId",
    forward("putTenant", {
      summary: "Set a tenant's name and limits",
      description: "What is not given stays, and null lifts a limit. A tenant's own admin can only lower them.",
      params,
      body: TenantPatch,
      response,
    }),
  );

  app.get(
    "/v1/tenants",
    forward("listTenants", { summary: "List tenants", querystring: PageRequest, response: { 200: pageOf(Tenant) } }),
  );

  app.get(
    "/v1/tenants/:tenantId",
    forward("getTenant", { summary: "Get a tenant, and what it uses", params, response }),
  );

  app.delete(
    "/v1/tenants/:tenantId",
    forward("deleteTenant", { summary: "Erase a tenant, and all that it owns", params }),
  );

  app.put(
    "/v1/tenants/:tenantId/keys/:provider",
    forward("putTenantKey", {
      summary: "Save a tenant's own key for a provider; it is never read back",
      params: KeyParams,
      body: ProviderKey,
      response,
    }),
  );

  app.delete(
    "/v1/tenants/:tenantId/keys/:provider",
    forward("deleteTenantKey", { summary: "Delete a tenant's key", params: KeyParams }),
  );
}
