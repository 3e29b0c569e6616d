import { z } from "zod";
import { operation, repeatable } from "./operation.ts";
import { Actor, Id, Nothing, Time, text } from "./values.ts";

const TEN_YEARS_IN_SECONDS = 10 * 365 * 24 * 3600;

export const NewToken = z.strictObject({
  actor: Actor,
  expiresInSeconds: z.number().positive().max(TEN_YEARS_IN_SECONDS).optional(),
  sessionId: Id.optional(),
  readOnly: z.boolean().default(false),
});

export const Token = z.object({
  id: Id,
  actor: z.string(),
  sessionId: Id.nullable(),
  readOnly: z.boolean(),
  expiresAt: Time.nullable(),
});
export type Token = z.infer<typeof Token>;

/** The only time the secret is shown: the store keeps its hash. */
export const IssuedToken = Token.extend({ token: z.string() });
export type IssuedToken = z.infer<typeof IssuedToken>;

const SIGNED_URL_SECONDS = { default: 300, max: 3600 };

export const NewSignedUrl = z.strictObject({
  path: text(8192)
    .startsWith("/v1/", "must start with /v1/")
    .describe("The path and query of a GET route, percent-encoded as in a URL."),
  expiresInSeconds: z.number().positive().max(SIGNED_URL_SECONDS.max).default(SIGNED_URL_SECONDS.default),
});

export const SignedUrl = z.object({
  url: z.string().describe("The path with its signature. Put the gateway's address before it."),
  expiresAt: Time,
});
export type SignedUrl = z.infer<typeof SignedUrl>;

export const tokenOperations = {
  createToken: operation("store.token.create", NewToken, IssuedToken),
  revokeToken: operation("store.token.revoke", z.object({ tokenId: Id }), Nothing),
  authenticate: repeatable("store.token.authenticate", z.object({ token: z.string() }), Token),
};
