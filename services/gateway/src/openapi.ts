import {
  Approval,
  agentConfigSchema,
  Commit,
  Diff,
  ErrorBody,
  Execution,
  Message,
  Session,
  SyncReport,
  Token,
  TreeEntry,
  Workspace,
} from "@belay/protocol";
import swagger, { type SwaggerTransform } from "@fastify/swagger";
import swaggerUi from "@fastify/swagger-ui";
import { createJsonSchemaTransform } from "fastify-type-provider-zod";
import { z } from "zod";
import type { App } from "./app.ts";
import type { Audience } from "./auth.ts";
import { IdempotencyKey } from "./idempotency.ts";
import { PublicEvent } from "./routes/events.ts";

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
  admin: "For the admin only.",
  actor: "For the admin and for actors' tokens, unless narrowed to a session.",
  session: "For the admin and for actors' tokens, also those narrowed to the session.",
  subscriber: "For the admin and for subscribers.",
};

const Failure = z.object({ error: ErrorBody }).describe("A failure. Its code decides the status.");
const PostHeaders = z.object({ "Idempotency-Key": IdempotencyKey.optional() });
const RAW = { type: "string", format: "binary" };

/** These appear once, by name, so that a generated client has one type for each. */
const COMPONENTS: Record<string, z.core.$ZodType> = {
  ...{ Workspace, TreeEntry, Commit, Diff, SyncReport, Session, Message, Execution, Approval, Token },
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
      route.config = { ...route.config, audience: "anyone" };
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
    const name = Object.keys(COMPONENTS).find((each) => COMPONENTS[each] === zodSchema);
    if (!name || zodSchema === root) return;
    for (const keyword of Object.keys(jsonSchema)) if (keyword !== "description") delete jsonSchema[keyword];
    jsonSchema.$ref = `#/components/schemas/${name}`;
  };
}

const toJsonSchemas = createJsonSchemaTransform({ zodToJsonConfig: { override: refining() } });

/** Adds to a route's own schema what holds for all of its kind. */
const describeRoute: SwaggerTransform = ({ schema: own = {}, route, url, ...document }) => {
  const { audience = "admin" } = route.config ?? {};
  const { params, description, consumes, produces } = own;
  const given = {
    ...own,
    description: [description, TOKENS[audience]].filter(Boolean).join("\n\n"),
    operationId: operationIdOf(String(route.method), url),
    security: audience === "anyone" ? [] : undefined,
    headers: own.headers ?? (route.method === "POST" ? PostHeaders : undefined),
    params: params instanceof z.ZodObject && "*" in params.shape ? withPath(params) : params,
    produces: undefined,
  };
  const { schema } = toJsonSchemas({ ...document, route, url, schema: given });
  const bytes = Object.fromEntries((produces ?? []).map((type) => [type, { schema: RAW }]));
  const responses = Object.entries((schema.response ?? {}) as Record<string, { content?: object }>);
  const answers = Object.fromEntries(
    responses.map(([status, json]) => [status, { "x-response-description": "Success", ...json }]),
  );
  if (produces) {
    const json = answers[200] && { "application/json": { schema: answers[200] } };
    answers[200] = { "x-response-description": "Success", content: { ...json, ...bytes } };
  }
  const silent =
    route.method === "DELETE" ? { 204: { description: "Deleted", type: "null" } } : { 200: { description: "Success" } };
  const response = {
    ...(Object.keys(answers).length > 0 ? answers : silent),
    default: { $ref: "#/components/schemas/Error" },
  };
  return { url: url.replace(/\*$/, ":path"), schema: { ...schema, body: schema.body ?? (consumes && RAW), response } };
};

function withPath(params: z.ZodObject): z.ZodObject {
  return params
    .omit({ "*": true })
    .extend({ path: z.string().describe("Without its first slash, such as src/main.ts.") });
}

/** From the address, so that it is as stable: `GET /v1/sessions/:sessionId/events` is `getSessionEvents`. */
function operationIdOf(method: string, url: string): string {
  const singular = url.replace(/ies(?=\/[:*])/g, "y").replace(/s?\/[:*]\w*/g, "");
  return (
    method.toLowerCase() + singular.replace("/v1", "").replace(/\W(\w)/g, (_, first: string) => first.toUpperCase())
  );
}
