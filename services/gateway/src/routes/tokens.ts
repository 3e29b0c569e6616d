import { Id, IssuedToken, NewToken } from "@belay/protocol";
import { z } from "zod";
import type { App, Layers } from "../app.ts";

export function tokenRoutes(app: App, { store }: Layers): void {
  app.post(
    "/v1/tokens",
    { schema: { summary: "Issue a token for an actor", body: NewToken, response: { 201: IssuedToken } } },
    async (request, reply) => reply.status(201).send(await store.createToken(request.body)),
  );

  app.delete(
    "/v1/tokens/:tokenId",
    { schema: { summary: "Revoke a token", params: z.object({ tokenId: Id }) } },
    async (request, reply) => {
      await store.revokeToken(request.params);
      return reply.status(204).send();
    },
  );
}
