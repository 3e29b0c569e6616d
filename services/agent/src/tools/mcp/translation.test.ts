import { expect, test } from "vitest";
import { resultOf, specOf, toolName } from "./translation.ts";

test("names that are respelled or cut stay distinct, and valid for every provider", () => {
  const long = "a".repeat(80);
  const names = ["get_page", "get.page", "get page", "获取", `${long}1`, `${long}2`].map((tool) =>
    toolName("docs", tool),
  );
  expect(names[0]).toBe("mcp__docs__get_page");
  expect(new Set(names).size).toBe(names.length);
  for (const name of names) expect(name).toMatch(/^mcp__docs__[\w-]{1,53}$/);
});

test("a combinator at the top of a schema moves into the description", () => {
  const inputSchema = { $schema: "draft-07", type: "object", anyOf: [{ required: ["id"] }] };
  expect(specOf("docs", { name: "get", title: "Get a page", inputSchema })).toEqual({
    name: "mcp__docs__get",
    description: 'Get a page\n\nThe input must also match {"anyOf":[{"required":["id"]}]}',
    inputSchema: { type: "object", properties: {} },
  });
});

test.each([
  [{ content: [] }, "(no output)"],
  [{ content: [], structuredContent: { a: 1 } }, '{"a":1}'],
  [{ content: [{ type: "text", text: "one" }], structuredContent: { a: 1 } }, "one"],
  [{ content: [{ type: "resource", resource: { uri: "x:1", text: "inside" } }] }, "inside"],
  [{ content: [{ type: "resource", resource: { uri: "x:1", blob: "AA==" } }] }, "[x:1 is binary, and is left out]"],
  [{ content: [{ type: "resource_link", name: "Notes", uri: "x:1" }] }, "[link to Notes: x:1]"],
])("%j reads as %j", (result, output) => {
  expect(resultOf(result, { redact: (text) => text })).toEqual({ output, isError: false });
});
