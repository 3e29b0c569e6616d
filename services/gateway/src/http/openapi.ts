import { STATUS_CODES } from "node:http";
import {
  Ability,
  Approval,
  agentConfigSchema,
  Commit,
  Diff,
  ErrorBody,
  Execution,
  Id,
  Message,
  PageRequest,
  Session,
  SyncReport,
  Tenant,
  Token,
  TreeEntry,
  Workspace,
} from "@belay/protocol";
import swagger, { type SwaggerTransform } from "@fastify/swagger";
import swaggerUi from "@fastify/swagger-ui";
import { createJsonSchemaTransform } from "fastify-type-provider-zod";
import { z } from "zod";
import { type ActionName, type Audience, RULES, type Rule } from "../access/rules.ts";
import { type App, PublicEvent } from "./app.ts";
import { audienceOf } from "./auth.ts";
import { IdempotencyKey } from "./idempotency.ts";

const INTRODUCTION = `Run agents and commands on your users' files, sandboxed, permission-checked and committed.

- Send a token as \`Authorization: Bearer <token>\`. **Authorize** does so for the requests made from this page.
- Every failure is \`{ error: { code, message } }\`, and every answer has an \`X-Request-Id\`.
- Lists are \`{ data, next }\`. Pass \`next\` as \`after\` until it is null.
- A POST with an \`Idempotency-Key\` can be repeated safely for 24 hours.`;

/** The page loads nothing from anywhere else. */
const PAGE_POLICY =
  "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

const TOKENS: Record<Audience, string> = {
  anyone: "Needs no token.",
  operator: "For the operator's own admin token only.",
  admin: "For the admin only: the operator, or a tenant's admin within its tenant.",
  actor: "For the admin and for actors' tokens, unless narrowed to a session.",
  session: "For the admin and for actors' tokens, also those narrowed to the session.",
  subscriber: "For the admin and for subscribers.",
};

const Failure = z.object({ error: ErrorBody });
const PostHeaders = z.object({ "Idempotency-Key": IdempotencyKey.optional() });
const PageCursor = PageRequest.shape.after.unwrap();
const RAW = { type: "string", format: "binary" };

/** These appear once, by name, so that a generated client has one type for each. */
const COMPONENTS: Record<string, z.core.$ZodType> = {
  ...{ Tenant, Workspace, TreeEntry, Commit, Diff, SyncReport, Session, Message, Execution, Approval, Token },
  Agent: agentConfigSchema,
  Event: PublicEvent,
  Error: Failure,
};

/** Serves the document that the routes' schemas add up to, and a page to read it in. Add it before any route. */
export async function useOpenApi(app: App): Promise<void> {
  const schemas = Object.entries(COMPONENTS).map(([name, schema]) => {
    const { $schema, ...json } = z.toJSONSchema(schema, { override: refining(schema), unrepresentable: "any" });
    return [name, json];
  });
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: { title: "Belay", version: "1", description: INTRODUCTION },
      security: [{ token: [] }],
      components: {
        securitySchemes: { token: { type: "http", scheme: "bearer" } },
        schemas: Object.fromEntries(schemas),
      },
    },
    transform: describeRoute,
  });
  await app.register(async (scope) => {
    scope.addHook("onRoute", (route) => {
      route.config = { ...route.config, action: "page" };
    });
    scope.get("/openapi.json", { schema: { hide: true } }, async () => app.swagger());
    await scope.register(swaggerUi, {
      routePrefix: "/docs",
      theme: { title: "Belay API" },
      staticCSP: PAGE_POLICY,
      uiConfig: { layout: "BaseLayout", defaultModelsExpandDepth: 0 },
    });
  });
}

type Override = NonNullable<z.core.ToJSONSchemaParams["override"]>;

function refining(root?: z.core.$ZodType): Override {
  return ({ zodSchema, jsonSchema }) => {
    const { def } = zodSchema._zod;
    // Answers gain fields, so only what is strict may be declared closed.
    if (def.type === "object" && !def.catchall) delete jsonSchema.additionalProperties;
    if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    // Ids and pages' cursors are opaque, and the page would make up an unreadable example from a pattern.
    if (zodSchema === Id || zodSchema === PageCursor) delete jsonSchema.pattern;
    if (zodSchema === PageCursor) jsonSchema.description = "The `next` of the previous page.";
    // A flag in a query arrives as text, which is not what its caller has in hand.
    if (def.type === "default" && typeof def.defaultValue === "boolean")
      Object.assign(jsonSchema, { type: "boolean", default: def.defaultValue });
    const name = Object.keys(COMPONENTS).find((each) => COMPONENTS[each] === zodSchema);
    if (!name || zodSchema === root) return;
    for (const keyword of Object.keys(jsonSchema)) if (keyword !== "description") delete jsonSchema[keyword];
    jsonSchema.$ref = `#/components/schemas/${name}`;
  };
}

const toJsonSchemas = createJsonSchemaTransform({ zodToJsonConfig: { override: refining() } });

function abilityOf(action: ActionName | "page" = "page"): string | undefined {
  const { does, invites } = action === "page" ? ({} as Partial<Rule>) : RULES[action];
  if (invites) return `A token that is narrowed to a session needs \`${invites}\` in its \`can\`.`;
  return Ability.safeParse(does).success ? `A token with \`can\` needs \`${does}\`.` : undefined;
}

/** Adds to a route's own schema what holds for all of its kind. */
const describeRoute: SwaggerTransform = ({ schema: own = {}, route, url, ...document }) => {
  const audience = audienceOf(route.config?.action);
  const { params, description, consumes, produces } = own;
  const given = {
    ...own,
    description: [description, TOKENS[audience], abilityOf(route.config?.action)].filter(Boolean).join("\n\n"),
    operationId: operationIdOf(String(route.method), url),
    security: audience === "anyone" ? [] : undefined,
    headers: own.headers ?? (route.method === "POST" ? PostHeaders : undefined),
    params: params instanceof z.ZodObject && "*" in params.shape ? withPath(params) : params,
    produces: undefined,
  };
  const { schema } = toJsonSchemas({ ...document, route, url, schema: given });
  const response = responsesOf(String(route.method), (schema.response ?? {}) as Record<string, object>, produces);
  return { url: url.replace(/\*$/, ":path"), schema: { ...schema, body: schema.body ?? (consumes && RAW), response } };
};

/** A route that declares no answer sends 204 to a DELETE, and otherwise 200. */
function responsesOf(method: string, declared: Record<string, object>, produces: readonly string[] = []): object {
  const answers = { ...declared };
  if (produces.length > 0) {
    const json = declared[200] && { "application/json": { schema: declared[200] } };
    answers[200] = { content: { ...json, ...Object.fromEntries(produces.map((type) => [type, { schema: RAW }])) } };
  }
  if (Object.keys(answers).length === 0)
    Object.assign(answers, method === "DELETE" ? { 204: { type: "null" } } : { 200: {} });
  const described = Object.entries(answers).map(([status, json]) => [
    status,
    { description: STATUS_CODES[status], ...json },
  ]);
  const failure = { description: "A failure. Its code decides the status.", $ref: "#/components/schemas/Error" };
  return { ...Object.fromEntries(described), default: failure };
}

function withPath(params: z.ZodObject): z.ZodObject {
  return params
    .omit({ "*": true })
    .extend({ path: z.string().describe("Without its first slash, such as src/main.ts.") });
}

/** From the address, so that it is as stable: `GET /v1/sessions/:sessionId/events` is `getSessionEvents`. */
function operationIdOf(method: string, url: string): string {
  const singular = url.replace(/ies(?=\/[:*])/g, "y").replace(/s?\/[:*]\w*/g, "");
  return (
    method.toLowerCase() + singular.replace("/v1", "").replace(/\W+(\w)/g, (_, first: string) => first.toUpperCase())
  );
}
