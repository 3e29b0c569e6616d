import type { IssuedSubscriber, NewSubscriber, Page, Subscriber, TenantQuery } from "@belay/protocol";
import type { z } from "zod";
import { type Http, route } from "./http.ts";

export class Subscribers {
  constructor(private readonly http: Http) {}

  /** The result's token reads `GET /v1/events` and nothing else. */
  create(json: z.input<typeof NewSubscriber>): Promise<IssuedSubscriber> {
    return this.http.json("POST", "/v1/subscribers", { json });
  }

  list(query?: z.input<typeof TenantQuery>): Promise<Page<Subscriber>> {
    return this.http.json("GET", "/v1/subscribers", { query });
  }

  revoke(id: string): Promise<void> {
    return this.http.json("DELETE", route`/v1/subscribers/${id}`);
  }
}
