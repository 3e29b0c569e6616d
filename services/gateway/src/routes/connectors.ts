import { Actor, Connector, ConnectorName, InTenant, NewConnector, pageOf, TenantQuery } from "@belay/protocol";
import { z } from "zod";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";

const params = z.object({ actor: Actor, name: ConnectorName });

export function connectorRoutes(app: App): void {
  app.put(
    "/v1/actors/:actor/connectors/:name",
    forward("putConnector", {
      summary: "Save an actor's credentials for a base URL; header values are never read back",
      params,
      querystring: InTenant,
      body: NewConnector,
      response: { 200: Connector },
    }),
  );

  app.get(
    "/v1/actors/:actor/connectors",
    forward("listConnectors", {
      summary: "List an actor's connectors",
      params: params.pick({ actor: true }),
      querystring: TenantQuery,
      response: { 200: pageOf(Connector) },
    }),
  );

  app.delete(
    "/v1/actors/:actor/connectors/:name",
    forward("deleteConnector", {
      summary: "Delete a connector; running sandboxes lose it at once",
      params,
      querystring: InTenant,
    }),
  );
}
