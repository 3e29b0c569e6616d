import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

/** The protocol's reference server, as a program. */
export const EVERYTHING = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-everything/dist/index.js",
);

/** Serves MCP over streamable HTTP on loopback, with a server from `build` for each session. */
export async function serveMcp(build) {
  const sessions = new Map();
  const site = {
    url: "",
    headers: [],
    down: false,
    /** As a restart would. */
    forget() {
      sessions.clear();
      http.closeAllConnections();
    },
    close: () => http.close().closeAllConnections(),
  };
  const http = createServer(async (request, response) => {
    site.headers.push(request.headers);
    if (site.down) return response.writeHead(503).end(`no service for ${request.headers.authorization}`);
    const id = request.headers["mcp-session-id"];
    if (id) return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
    });
    await build().connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  site.url = `http://127.0.0.1:${http.address().port}/mcp`;
  return site;
}

/** A server that misbehaves to order, and lists one tool a page. `calls` gets each call as it arrives. */
export function unrulyServer(calls) {
  let count = 0;
  const tools = {
    count: () => String(++count),
    hang: (_, signal) => once(signal, "abort").then(() => "cancelled"),
    say: ({ chars }) => "x".repeat(chars),
    "odd.name/v2": () => "odd",
    fail() {
      throw new Error("out of order");
    },
  };
  const server = new Server({ name: "unruly", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
    const [name, ...rest] = Object.keys(tools).slice(Number(params?.cursor ?? 0));
    const nextCursor = rest.length > 0 ? String(Number(params?.cursor ?? 0) + 1) : undefined;
    return { tools: [{ name, inputSchema: { type: "object" } }], nextCursor };
  });
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    calls.push({ ...params, signal });
    return { content: [{ type: "text", text: await tools[params.name](params.arguments, signal) }] };
  });
  return server;
}
