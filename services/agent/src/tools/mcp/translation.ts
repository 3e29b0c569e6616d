import { hash } from "node:crypto";
import { storable } from "@belay/protocol";
import type { CallToolResult, ContentBlock, Tool as Listed } from "@modelcontextprotocol/sdk/types.js";
import type { ToolSpec } from "../../models/model.ts";
import { clip } from "../../models/text.ts";
import type { ToolResult } from "../tool.ts";
import type { McpServer } from "./server-list.ts";

const DESCRIPTION_CHARS = 4000;
const RESULT_CHARS = 100_000;
/** The longest name that every provider takes. */
const NAME_CHARS = 64;
const DIGEST_CHARS = 8;

/** `mcp__<server>__<tool>`. A name that providers would refuse is respelled, and a digest keeps it distinct. */
export function toolName(server: string, tool: string): string {
  const whole = `mcp__${server}__${tool}`;
  const spelled = whole.replace(/[^\w-]/g, "_");
  if (spelled === whole && whole.length <= NAME_CHARS) return whole;
  return `${spelled.slice(0, NAME_CHARS - DIGEST_CHARS - 1)}_${hash("sha256", whole).slice(0, DIGEST_CHARS)}`;
}

/** Providers refuse a whole request in which a schema has a combinator at its top, so those are told in words instead. */
export function specOf(server: string, { name, title, description, inputSchema }: Listed): ToolSpec {
  const { $schema: _, anyOf, oneOf, allOf, not, ...plain } = inputSchema;
  const rules = JSON.stringify({ anyOf, oneOf, allOf, not });
  const parts = [description || title || name, ...(rules === "{}" ? [] : [`The input must also match ${rules}`])];
  return {
    name: toolName(server, name),
    description: storable(parts.map((part) => clip(part, DESCRIPTION_CHARS)).join("\n\n")),
    inputSchema: { properties: {}, ...plain },
  };
}

export function resultOf(
  { content, structuredContent, isError = false }: CallToolResult,
  server: McpServer,
): ToolResult {
  const parts = content.map(textOf);
  if (structuredContent && !content.some(({ type }) => type === "text")) parts.push(JSON.stringify(structuredContent));
  const output = server.redact(parts.join("\n")) || "(no output)";
  if (output.length <= RESULT_CHARS) return { output, isError };
  const notice = `[The call was made, but its result has ${output.length} characters and the limit is ${RESULT_CHARS}. Only its start follows; ask for less.]`;
  return { output: `${notice}\n${output.slice(0, RESULT_CHARS - notice.length - 1)}`, isError: true };
}

function textOf(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "resource_link":
      return `[link to ${block.name}: ${block.uri}]`;
    case "resource":
      return "text" in block.resource ? block.resource.text : `[${block.resource.uri} is binary, and is left out]`;
    default:
      return `[${block.type} of type ${block.mimeType} left out]`;
  }
}
