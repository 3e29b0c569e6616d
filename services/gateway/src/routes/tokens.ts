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
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";

export function tokenRoutes(app: App): void {
  app.post(
    "/v1/tokens",
    forward("createToken", {
      summary: "Issue a token for an actor, or for a tenant's admin",
      description: "The secret is shown this once. For a browser, narrow it and give it a short life.",
      body: NewToken,
      response: { 201: IssuedToken },
    }),
  );

  app.get(
    "/v1/tokens",
    forward("listTokens", {
      summary: "List tokens, newest first",
      querystring: TokenQuery,
      response: { 200: pageOf(Token) },
    }),
  );

  app.delete(
    "/v1/tokens/:tokenId",
    forward("revokeToken", {
      summary: "Revoke a token",
      description: "Its open streams end, and the URLs that it signed stop working.",
      params: z.object({ tokenId: Id }),
    }),
  );

  app.get("/v1/me", forward("describeCaller", { summary: "Describe the calling token", response: { 200: Identity } }));

  app.post(
    "/v1/signed-urls",
    {
      config: { action: "signUrl" },
      schema: {
        summary: "Sign a URL",
        description:
          "For `EventSource`, `<img>` and links, which cannot send a header. The URL reads that one address as the calling token, whose rights are checked at each use.",
        body: NewSignedUrl,
        response: { 201: SignedUrl },
      },
    },
    async ({ api, body: { path, expiresInSeconds } }, reply) => {
      const url = new URL(path, "http://gateway");
      if (!url.pathname.startsWith("/v1/") || !app.findRoute({ method: "GET", url: url.pathname }))
        throw new BelayError("invalid_request", `path: there is no route GET ${url.pathname}`);
      return reply.status(201).send(await api.signUrl({ url, expiresInSeconds }));
    },
  );
}
