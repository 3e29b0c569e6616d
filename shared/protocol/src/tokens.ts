import { z } from "zod";
import { operation, repeatable } from "./operation.ts";
import { Actor, Id, Nothing, PageRequest, pageOf, Time, text } from "./values.ts";

const TEN_YEARS_IN_SECONDS = 10 * 365 * 24 * 3600;

export const NewToken = z.strictObject({
  actor: Actor,
  expiresInSeconds: z
    .number()
    .positive()
    .max(TEN_YEARS_IN_SECONDS)
    .optional()
    .describe("Without it, the token lasts until it is revoked."),
  sessionId: Id.optional().describe("Narrows the token to one of the actor's sessions."),
  readOnly: z.boolean().default(false).describe("Narrows the token to reading."),
});

export const Token = z.object({
  id: Id,
  actor: z.string(),
  sessionId: Id.nullable(),
  readOnly: z.boolean(),
  expiresAt: Time.nullable(),
  createdAt: Time,
});
export type Token = z.infer<typeof Token>;

export const TokenQuery = PageRequest.extend({ actor: Actor.optional() });

/** What a token is good for. */
export const Identity = Token.pick({ sessionId: true, readOnly: true, expiresAt: true }).extend({
  actor: z.string().nullable().describe("Null for the admin."),
});
export type Identity = z.infer<typeof Identity>;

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
  listTokens: repeatable("store.token.list", TokenQuery, pageOf(Token)),
  /** By the secret, or by the id that a signed URL vouches for. */
  authenticate: repeatable(
    "store.token.authenticate",
    z.union([z.object({ token: z.string() }), z.object({ tokenId: Id })]),
    Token,
  ),
};
