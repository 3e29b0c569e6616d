import {
  BelayError,
  Id,
  Identity,
  IssuedToken,
  NewSignedUrl,
  NewToken,
  pageOf,
  SignedUrl,
  Token,
  TokenQuery,
} from "@belay/protocol";
import { z } from "zod";
import type { App, Layers } from "../app.ts";

export function tokenRoutes(app: App, { store, streams, signer }: Layers): void {
  app.post(
    "/v1/tokens",
    {
      schema: {
        summary: "Issue a token for an actor",
        description: "The secret is shown this once. For a browser, narrow it and give it a short life.",
        body: NewToken,
        response: { 201: IssuedToken },
      },
    },
    async (request, reply) => reply.status(201).send(await store.createToken(request.body)),
  );

  app.get(
    "/v1/tokens",
    { schema: { summary: "List tokens, newest first", querystring: TokenQuery, response: { 200: pageOf(Token) } } },
    (request) => store.listTokens(request.query),
  );

  app.delete(
    "/v1/tokens/:tokenId",
    {
      schema: {
        summary: "Revoke a token",
        description: "Its open streams end, and the URLs that it signed stop working.",
        params: z.object({ tokenId: Id }),
      },
    },
    async (request, reply) => {
      await store.revokeToken(request.params);
      await streams.revoke(request.params.tokenId);
      return reply.status(204).send();
    },
  );

  app.get(
    "/v1/me",
    { config: { audience: "session" }, schema: { summary: "Describe the calling token", response: { 200: Identity } } },
    async ({ caller: { actor = null, sessionId = null, readOnly, expiresAt = null } }) => ({
      actor,
      sessionId,
      readOnly,
      expiresAt,
    }),
  );

  app.post(
    "/v1/signed-urls",
    {
      config: { audience: "session", readOnly: true },
      schema: {
        summary: "Sign a URL",
        description:
          "For `EventSource`, `<img>` and links, which cannot send a header. The URL reads that one address as the calling token, whose rights are checked at each use.",
        body: NewSignedUrl,
        response: { 201: SignedUrl },
      },
    },
    async ({ body, caller }, reply) => {
      const url = new URL(body.path, "http://gateway");
      if (!url.pathname.startsWith("/v1/") || !app.findRoute({ method: "GET", url: url.pathname }))
        throw new BelayError("invalid_request", `path: there is no route GET ${url.pathname}`);
      const tokenEnds = caller.expiresAt ? Date.parse(caller.expiresAt) : Number.POSITIVE_INFINITY;
      const ends = Math.min(tokenEnds, Date.now() + Math.ceil(body.expiresInSeconds * 1000));
      return reply.status(201).send(signer.sign(url, caller.id, ends));
    },
  );
}
