import type { Page, PageRequest, Tenant, TenantPatch } from "@belay/protocol";
import { type Http, route } from "./http.ts";

export class Tenants {
  constructor(private readonly http: Http) {}

  /** What is not given stays, and null lifts a limit. */
  put(id: string, json: TenantPatch = {}): Promise<Tenant> {
    return this.http.json("PUT", route`/v1/tenants/${id}`, { json });
  }

  list(query?: Partial<PageRequest>): Promise<Page<Tenant>> {
    return this.http.json("GET", "/v1/tenants", { query });
  }

  get(id: string): Promise<Tenant> {
    return this.http.json("GET", route`/v1/tenants/${id}`);
  }

  /** Erases its workspaces, agents, connectors, subscribers, tokens and keys. */
  delete(id: string): Promise<void> {
    return this.http.json("DELETE", route`/v1/tenants/${id}`);
  }

  /** The key is used from the tenant's next call to `provider`, and is never read back. */
  putKey(id: string, provider: string, apiKey: string): Promise<Tenant> {
    return this.http.json("PUT", route`/v1/tenants/${id}/keys/${provider}`, { json: { apiKey } });
  }

  deleteKey(id: string, provider: string): Promise<void> {
    return this.http.json("DELETE", route`/v1/tenants/${id}/keys/${provider}`);
  }
}
