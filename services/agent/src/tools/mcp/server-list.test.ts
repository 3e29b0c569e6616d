// biome-ignore-all lint/suspicious/noTemplateCurlyInString: `${NAME}` is how the file names a variable.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readServerFile, serversIn } from "./server-list.ts";

const directory = mkdtempSync(join(tmpdir(), "belay-mcp-"));
afterAll(() => rmSync(directory, { recursive: true }));

const environment = { TOKEN: "s3cret-$&-value", HOME: "/home/somebody", BROKEN: "two\nlines of secret" };

function read(content) {
  writeFileSync(join(directory, "mcp.json"), content);
  return readServerFile(join(directory, "mcp.json"), environment);
}

const CLEAN = `{
  "mcpServers": {
    "docs": { "command": "docs-server", "args": ["--port", "80"], "default": true }
  }
}`;

test.each([
  ["clean", CLEAN],
  ["with a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["with comments and a trailing comma", CLEAN.replace("true }", "true }, // ours\n/* more to come */")],
  ["with no-break spaces", CLEAN.replaceAll("  ", "\u00A0 ")],
  ["with a bare number and a stray space", CLEAN.replace('"80"', "80").replace('server"', 'server "')],
  ["beside another program's settings", CLEAN.replace("{", '{ "theme": "dark",')],
  ["with a server that is disabled", CLEAN.replace('"docs"', '"old": { "url": "${GONE}", "disabled": true }, "docs"')],
])("a file %s gives the same server", (_, content) => {
  expect(read(content)).toMatchObject([
    { name: "docs", command: "docs-server", args: ["--port", "80"], default: true },
  ]);
});

test.each([
  [CLEAN.replace('"80"]', '"80"'), "at 3:"],
  ['{ "servers": {} }', "mcpServers: must hold the servers by name"],
  [CLEAN.replace("default", "defualt"), 'MCP server "docs": Unrecognized key: "defualt"'],
  [CLEAN.replace('"docs"', '"my__docs"'), "use up to 32 letters and digits"],
])("a faulty file is refused with its cause (%#)", (content, cause) => {
  expect(() => read(content)).toThrow(cause);
});

test.each([
  [{}, "give a url instead"],
  [{ url: "localhost:3000" }, "url: must be an http or https URL"],
  [{ url: "https://me:${TOKEN}@example.com" }, "must hold no credentials"],
  [{ url: "https://example.com", type: "sse" }, "SSE transport is not supported"],
  [{ url: "https://example.com", headers: { "x-key": "${BROKEN}" } }, "headers.x-key: must be one line of ASCII"],
  [{ command: "x", env: { KEY: "${UNSET}" } }, "UNSET is not set"],
])("%j is refused", (server, cause) => {
  expect(() => serversIn({ server }, environment, "test")).toThrow(cause);
});

test("variables are filled in, and their values hidden again in what comes back", () => {
  const given = { command: "x", args: ["${HOME}/notes", "${LEVEL:-informative}"], env: { KEY: "k=${TOKEN}" } };
  const [server] = serversIn({ given }, environment, "test");
  expect(server).toMatchObject({ args: ["/home/somebody/notes", "informative"], env: { KEY: "k=s3cret-$&-value" } });
  expect(server.redact("s3cret-$&-value in /home/somebody, informative")).toBe(
    "${TOKEN} in /home/somebody, informative",
  );
});
