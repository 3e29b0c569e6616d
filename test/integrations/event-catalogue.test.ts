import { readFileSync } from "node:fs";
import { join } from "node:path";
import { eventCatalogue } from "@belay/protocol";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { brokenPromises, eventSchema, withCatalogue } from "../../infra/scripts/event-schemas.ts";
import { ROOT } from "../support/cli.ts";

const published = JSON.parse(readFileSync(join(ROOT, "docs/events.schema.json"), "utf8"));

test("the published catalogue is the protocol's (if not: npm run docs:events)", () => {
  const page = readFileSync(join(ROOT, "docs/events.md"), "utf8");
  expect(page).toBe(withCatalogue(page));
  expect(page.match(/(?<=^\| `)\w+\.\w+(?=` \|)/gm)).toEqual(expect.arrayContaining(Object.keys(eventCatalogue)));
  expect(withCatalogue(page.replace(/^\| `run\.started` \|.*\n/m, ""))).toBe(page);
  expect(published).toEqual(eventSchema());
});

const valid = new Ajv2020({ strict: false, allErrors: true }).compile(published);
const origin = { workspaceId: "ws_1", tenantId: null, sessionId: "ses_1", runId: null, actor: "alice" };
const event = { v: 1, cursor: 1, id: "ev_1", time: "2026-01-01T00:00:00.000Z", ...origin, type: "message.received" };

test("the schema asks of each type's data the fields that the protocol does", () => {
  const lacking = (type) =>
    valid({ ...event, type, data: {} }) ? [] : valid.errors.flatMap(({ params }) => params.missingProperty ?? []);
  const needed = (data) => data.safeParse({}).error?.issues.map(({ path }) => path[0]) ?? [];

  expect(lacking("message.received")).toEqual(["messageId", "text"]);
  for (const [type, { data }] of Object.entries(eventCatalogue))
    expect(lacking(type), type).toEqual(expect.arrayContaining(needed(data)));
});

test("the schema refuses data of the wrong shape, and admits what a later release may add", () => {
  const data = { messageId: "msg_1", text: "Hello" };

  expect(valid({ ...event, data })).toBe(true);
  expect(valid({ ...event, data: { ...data, text: 1 } })).toBe(false);
  expect(valid({ ...event, data: { messageId: "msg_1" } })).toBe(false);
  expect(valid({ ...event, data: { messageId: "msg_1" }, abridged: true })).toBe(true);
  expect(valid({ ...event, region: "eu", data: { ...data, language: "en" } })).toBe(true);
  expect(valid({ ...event, type: "something.new", data: {} })).toBe(true);
});

test.for([
  ["a new field", (cost) => Object.assign(cost.properties, { region: { type: "string" } }), []],
  ["a field that is gone", (cost) => delete cost.properties.model, ["cost.recorded: data.model is gone"]],
  [
    "a field of another type",
    (cost) => Object.assign(cost.properties.usage.properties, { inputTokens: { type: "string" } }),
    ["cost.recorded: data.usage.inputTokens can now be string"],
  ],
  [
    "a field that became optional",
    (cost) => cost.required.splice(cost.required.indexOf("costUsd"), 1),
    ["cost.recorded: data.costUsd can now be absent"],
  ],
])("the rule for change judges %s", ([, change, broken]) => {
  const next = structuredClone(published);
  change(next.$defs["cost.recorded"]);
  expect(brokenPromises(published, next)).toEqual(broken);
});
