import { z } from "zod";

const Milliseconds = z.number().int().positive().max(3_600_000);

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
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string()).default({}),
  cwd: z.string().optional(),
});

const HttpServer = Common.extend({
  type: z.enum(["http", "streamable-http"]).optional(),
  url: z.string().trim(),
  headers: z.record(z.string(), z.string()).default({}),
});

export type McpServers = Record<string, z.input<typeof StdioServer> | z.input<typeof HttpServer>>;
