import { Id, IssuedSubscriber, NewSubscriber, PageRequest, pageOf, Subscriber } from "@belay/protocol";
import { z } from "zod";
import type { App, Layers } from "../app.ts";

export function subscriberRoutes(app: App, { store, streams }: Layers): void {
  app.post(
    "/v1/subscribers",
    {
      schema: {
        summary: "Add a subscriber, with a token that reads events only",
        body: NewSubscriber,
        response: { 201: IssuedSubscriber },
      },
    },
    async (request, reply) => reply.status(201).send(await store.createSubscriber(request.body)),
  );

  app.get(
    "/v1/subscribers",
    { schema: { summary: "List subscribers", querystring: PageRequest, response: { 200: pageOf(Subscriber) } } },
    (request) => store.listSubscribers(request.query),
  );

  app.delete(
    "/v1/subscribers/:subscriberId",
    { schema: { summary: "Revoke a subscriber's token and consumer", params: z.object({ subscriberId: Id }) } },
    async (request, reply) => {
      await store.revokeSubscriber(request.params);
      await streams.revoke(request.params.subscriberId);
      return reply.status(204).send();
    },
  );
}
