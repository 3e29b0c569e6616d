import { readFileSync } from "node:fs";
import { BelayError, messageOf, validate } from "@belay/protocol";
import type { Environment } from "@belay/service";
import JSON5 from "json5";
import { z } from "zod";

/** A shorter value, such as `true` or a port, is no secret, and would be found all over a result. */
const SHORTEST_SECRET_CHARS = 8;
const NOT_SECRET = new Set(["HOME", "LOGNAME", "PATH", "PWD", "SHELL", "TERM", "TMPDIR", "USER"]);
const VARIABLE = /\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g;

/** The name becomes part of tools' names, whose parts are joined by `__`. */
const SERVER_NAME = /^(?!.*__)[A-Za-z0-9]([\w-]{0,30}[A-Za-z0-9])?$/;

const Milliseconds = z.number().int().positive().max(3_600_000);

const Word = z.union([z.string(), z.number(), z.boolean()], "must be a string").transform(String);

const Common = z.strictObject({
  /** Given to every agent whose `tools.tools` is on. */
  default: z.boolean().default(false),
  /** One connection serves all sessions, which then share whatever state the server keeps for it. */
  shared: z.boolean().default(false),
  disabled: z.boolean().default(false),
  startTimeoutMs: Milliseconds.default(20_000),
  callTimeoutMs: Milliseconds.default(120_000),
});

const StdioServer = Common.extend({
  type: z.literal("stdio").optional(),
  command: z.string("must be a program to start; for a server over HTTP, give a url instead").trim().min(1),
  args: z.array(Word).default([]),
  env: z.record(z.string().trim(), Word).default({}),
  cwd: z.string().optional(),
});

const HttpServer = Common.extend({
  type: z.enum(["http", "streamable-http"], "must be http: the older SSE transport is not supported").optional(),
  url: z.string().trim(),
  headers: z.record(z.string().trim(), Word).default({}),
});

/** Checked once the variables are filled in. `fetch` would refuse these faults too, but quote the secret in its error. */
const Endpoint = z.object({
  url: z
    .url({ protocol: /^https?$/, error: "must be an http or https URL", abort: true })
    .refine((url) => !new URL(url).username && !new URL(url).password, "must hold no credentials; use headers"),
  headers: z.record(z.string(), z.string().regex(/^[\t -~]*$/, "must be one line of ASCII")),
});

export type McpServers = Record<string, z.input<typeof StdioServer> | z.input<typeof HttpServer>>;

export type McpServer = (z.output<typeof StdioServer> | z.output<typeof HttpServer>) & {
  name: string;
  /** Puts `${NAME}` back wherever the text has the value of a variable that the server was given. */
  redact(text: string): string;
};

const ServerFile = z.object({
  mcpServers: z.record(z.string(), z.unknown(), 'must hold the servers by name: { "mcpServers": { "docs": { … } } }'),
});

export function readServerFile(path: string, environment: Environment): McpServer[] {
  let content: unknown;
  try {
    content = JSON5.parse(readFileSync(path, "utf8"));
  } catch (error) {
    throw new BelayError("invalid_request", `BELAY_MCP_CONFIG: ${path} must be JSON in UTF-8: ${messageOf(error)}`);
  }
  return serversIn(validate(ServerFile, content, path).mcpServers, environment, path);
}

/** `source` is how errors name the place where the servers were defined. */
export function serversIn(definitions: Record<string, unknown>, environment: Environment, source: string): McpServer[] {
  return Object.entries(definitions).flatMap(([name, given]) => {
    const context = `${source}: MCP server ${JSON.stringify(name)}`;
    if (!SERVER_NAME.test(name))
      throw new BelayError("invalid_request", `${context}: use up to 32 letters and digits, with - or _ between them`);
    const server = validate(Object(given).url === undefined ? StdioServer : HttpServer, given, context);
    return server.disabled ? [] : [{ name, ...withVariables(server, environment, context) }];
  });
}

function withVariables<Server extends z.output<typeof StdioServer | typeof HttpServer>>(
  server: Server,
  environment: Environment,
  context: string,
): Server & Pick<McpServer, "redact"> {
  const secrets = new Map<string, string>();
  const expand = (text: string): string =>
    text.replace(VARIABLE, (_, name: string, fallback: string | undefined) => {
      const value = environment[name] || fallback;
      if (value === undefined)
        throw new BelayError("invalid_request", `${context}: ${name} is not set in the agent service's environment`);
      if (value !== fallback && !NOT_SECRET.has(name) && value.length >= SHORTEST_SECRET_CHARS)
        secrets.set(value, `\${${name}}`);
      return value;
    });
  const expanded: Server = JSON.parse(JSON.stringify(server), (_, value: unknown) =>
    typeof value === "string" ? expand(value) : value,
  );
  if ("url" in expanded) validate(Endpoint, expanded, context);
  const longestFirst = [...secrets].sort(([a], [b]) => b.length - a.length);
  const redact = (text: string): string =>
    longestFirst.reduce((result, [value, variable]) => result.replaceAll(value, variable), text);
  return { ...expanded, redact };
}
