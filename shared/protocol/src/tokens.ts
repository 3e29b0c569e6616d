import { z } from "zod";
import { operation, repeatable } from "./operation.ts";
import { InTenant, TenantQuery } from "./tenants.ts";
import { Actor, Id, Name, Nothing, pageOf, Time, text } from "./values.ts";

const TEN_YEARS_IN_SECONDS = 10 * 365 * 24 * 3600;

export const Ability = z.enum(["messages", "uploads", "approvals", "commands", "model", "tools", "sessions"]);
export type Ability = z.infer<typeof Ability>;

export const NewToken = z
  .strictObject({
    actor: Actor.optional(),
    tenantId: Name.optional().describe(
      "Holds the token to this tenant. Without an `actor`, it is the tenant's own admin.",
    ),
    expiresInSeconds: z
      .number()
      .positive()
      .max(TEN_YEARS_IN_SECONDS)
      .optional()
      .describe("Without it, the token lasts until it is revoked."),
    sessionId: Id.optional().describe("Narrows the token to one of the actor's sessions."),
    readOnly: z.boolean().default(false).describe("Narrows the token to reading."),
    can: z.array(Ability).max(100).optional().describe("Narrows the token to reading, and to these."),
  })
  .refine(({ actor, tenantId, sessionId }) => actor || (tenantId && !sessionId), {
    path: ["actor"],
    error: "must name the actor, unless the token is for a tenant's admin, which takes a tenantId and no sessionId",
  });

export const Token = z.object({
  id: Id,
  actor: z.string().describe("Empty for a tenant's admin."),
  tenantId: z.string().nullable(),
  can: z.array(Ability).nullable().describe("Null unless it was narrowed in this way."),
  sessionId: Id.nullable(),
  readOnly: z.boolean(),
  expiresAt: Time.nullable(),
  createdAt: Time,
});
export type Token = z.infer<typeof Token>;

export const TokenQuery = TenantQuery.extend({ actor: Actor.optional() });

/** What a token is good for. */
export const Identity = Token.omit({ id: true, createdAt: true }).extend({
  actor: z.string().nullable().describe("Null for an admin."),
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
  revokeToken: operation("store.token.revoke", InTenant.extend({ tokenId: Id }), Nothing),
  listTokens: repeatable("store.token.list", TokenQuery, pageOf(Token)),
  /**
   * By the secret, or by the id that a signed URL vouches for. A gateway that does not say `heedsTenants` is older, and
   * would take a tenant's token for more than it is.
   */
  authenticate: repeatable(
    "store.token.authenticate",
    z
      .union([z.object({ token: z.string() }), z.object({ tokenId: Id })])
      .and(z.object({ heedsTenants: z.boolean().optional() })),
    Token,
  ),
};
