import { Actor, Connector, ConnectorName, NewConnector, PageRequest, pageOf } from "@belay/protocol";
import { z } from "zod";
import type { App, Layers } from "../app.ts";

const params = z.object({ actor: Actor, name: ConnectorName });

export function connectorRoutes(app: App, { store }: Layers): void {
  app.put(
    "/v1/actors/:actor/connectors/:name",
    {
      schema: {
        summary: "Save an actor's credentials for a base URL; header values are never read back",
        params,
        body: NewConnector,
        response: { 200: Connector },
      },
    },
    (request) => store.putConnector({ ...request.params, ...request.body }),
  );

  app.get(
    "/v1/actors/:actor/connectors",
    {
      schema: {
        summary: "List an actor's connectors",
        params: params.pick({ actor: true }),
        querystring: PageRequest,
        response: { 200: pageOf(Connector) },
      },
    },
    (request) => store.listConnectors({ ...request.params, ...request.query }),
  );

  app.delete(
    "/v1/actors/:actor/connectors/:name",
    { schema: { summary: "Delete a connector; running sandboxes lose it at once", params } },
    async (request, reply) => {
      await store.deleteConnector(request.params);
      return reply.status(204).send();
    },
  );
}
