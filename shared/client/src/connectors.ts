import type { Connector, NewConnector, Page, TenantQuery } from "@belay/protocol";
import type { z } from "zod";
import { type Http, route } from "./http.ts";

export class Connectors {
  constructor(private readonly http: Http) {}

  /** Creates the connector, or replaces it whole. */
  put(actor: string, name: string, json: z.input<typeof NewConnector>): Promise<Connector> {
    return this.http.json("PUT", route`/v1/actors/${actor}/connectors/${name}`, { json });
  }

  list(actor: string, query: z.input<typeof TenantQuery> = {}): Promise<Page<Connector>> {
    return this.http.json("GET", route`/v1/actors/${actor}/connectors`, { query });
  }

  delete(actor: string, name: string, query?: { tenantId?: string }): Promise<void> {
    return this.http.json("DELETE", route`/v1/actors/${actor}/connectors/${name}`, { query });
  }
}
