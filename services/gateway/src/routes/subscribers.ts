import { Id, IssuedSubscriber, NewSubscriber, pageOf, Subscriber, TenantQuery } from "@belay/protocol";
import { z } from "zod";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";

export function subscriberRoutes(app: App): void {
  app.post(
    "/v1/subscribers",
    forward("createSubscriber", {
      summary: "Add a subscriber, with a token that reads events only",
      body: NewSubscriber,
      response: { 201: IssuedSubscriber },
    }),
  );

  app.get(
    "/v1/subscribers",
    forward("listSubscribers", {
      summary: "List subscribers",
      querystring: TenantQuery,
      response: { 200: pageOf(Subscriber) },
    }),
  );

  app.delete(
    "/v1/subscribers/:subscriberId",
    forward("revokeSubscriber", {
      summary: "Revoke a subscriber's token and consumer",
      params: z.object({ subscriberId: Id }),
    }),
  );
}
