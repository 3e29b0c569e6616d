import { z } from "zod";
import { operation, repeatable } from "./operation.ts";
import { InTenant, TenantQuery } from "./tenants.ts";
import { Actor, Id, Name, Nothing, pageOf, Time, text } from "./values.ts";

export const CONNECTORS_PER_ACTOR = 100;
const MAX_HEADERS = 32;
const MAX_HEADER_CHARS = 8192;
const MAX_RULES = 200;
/** These say where a request goes and where it ends, so only the proxy sets them. */
const FRAMING_HEADER = /^(host|connection|content-length|transfer-encoding|upgrade)$/i;

export const ConnectorName = z
  .string()
  .regex(/^[A-Za-z][\w-]{0,63}$/, "must be a letter, then up to 63 letters, digits, hyphens or underscores");

const BaseUrl = text(2048)
  .trim()
  .refine(
    (value) => /^https?:\/\/[^/@?#]+(\/[^?#]*)?$/i.test(value) && URL.canParse(value),
    "must be an http or https URL without a user, query or fragment, such as https://api.github.com; credentials go in headers",
  );

export const ConnectorRule = z.strictObject({
  method: z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^(\*|[A-Z]{3,20})$/, "must be an HTTP method, or * for any"),
  path: text(1024)
    .trim()
    .regex(/^[/*][^?#]*$/, "must start with / and have no query, such as /repos/acme/*")
    .describe("Below baseUrl. A * matches within one segment; at the end, it matches all the rest."),
});
export type ConnectorRule = z.infer<typeof ConnectorRule>;

const HeaderValue = z
  .string()
  .trim()
  .regex(/^[\t\x20-\x7e]+$/, "must be one line of printable ASCII")
  .max(MAX_HEADER_CHARS);

const isHeaderName = (name: string): boolean => /^[\w!#$%&'*+.^`|~-]{1,128}$/.test(name) && !FRAMING_HEADER.test(name);

export const NewConnector = z.strictObject({
  baseUrl: BaseUrl,
  headers: z
    .record(z.string(), HeaderValue)
    .refine((headers) => Object.keys(headers).length <= MAX_HEADERS, `must have at most ${MAX_HEADERS} entries`)
    .refine(
      (headers) => Object.keys(headers).every(isHeaderName),
      "must be keyed by header names, other than Host, Connection, Content-Length, Transfer-Encoding and Upgrade",
    ),
  allow: z.array(ConnectorRule).max(MAX_RULES),
  tenantId: Name.optional().describe("It then serves the actor of that name in this tenant alone."),
});

/** A connector as it is read back: without the values of its headers. */
export const Connector = z.object({
  actor: z.string(),
  tenantId: z.string().nullable(),
  name: z.string(),
  baseUrl: z.string(),
  headerNames: z.array(z.string()),
  allow: z.array(ConnectorRule),
  /** The variable that holds its local URL in the actor's sandboxes. */
  variable: z.string(),
  updatedAt: Time,
});
export type Connector = z.infer<typeof Connector>;

/** What a sandbox is told of a connector. */
export const ConnectorLink = Connector.pick({ name: true, baseUrl: true, variable: true });
export type ConnectorLink = z.infer<typeof ConnectorLink>;

export const OpenConnector = Connector.pick({ baseUrl: true, allow: true }).extend({
  headers: z.record(z.string(), z.string()),
});
export type OpenConnector = z.infer<typeof OpenConnector>;

const OfConnector = InTenant.extend({ actor: Actor, name: ConnectorName });

export const connectorOperations = {
  putConnector: repeatable("store.connector.put", OfConnector.extend(NewConnector.shape), Connector),
  listConnectors: repeatable("store.connector.list", TenantQuery.extend({ actor: Actor }), pageOf(Connector)),
  deleteConnector: operation("store.connector.delete", OfConnector, Nothing),
  /** For a worker's proxy alone: a connector of the session's actor, with its secrets. */
  openConnector: repeatable("store.egress.connector", z.object({ sessionId: Id, name: ConnectorName }), OpenConnector),
};
