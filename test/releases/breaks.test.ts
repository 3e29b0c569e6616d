import { expect, test } from "vitest";
import { recordedReleases } from "./releases.ts";
import { breaksBetween } from "./surface/breaks.ts";

const { surface } = recordedReleases().find(({ commit }) => commit === "eb5135d");
const STRING = { type: "string" };

/** Follows fields, and parts such as `(takes)`, through references and into a function's first signature. */
function at(document, path) {
  const resolve = (shape) => {
    const target = shape.$ref ? document.$defs[shape.$ref.split("/").at(-1)] : shape;
    return target.anyOf?.[0].takes ? target.anyOf[0] : target;
  };
  return path.reduce(
    (shape, step) => resolve(shape[/^\((\w+)\)$/.exec(step)?.[1]] ?? shape.properties[step]),
    document,
  );
}

const remove = (name) => (shape) => delete shape.properties[name];
const set = (name, field) => (shape) => Object.assign(shape.properties, { [name]: field });
const demand = (name) => (shape) => {
  shape.properties[name] ??= STRING;
  shape.required = [...(shape.required ?? []), name];
};
const loosen = (name) => (shape) => shape.required.splice(shape.required.indexOf(name), 1);
const assign = (change) => (shape) => Object.assign(shape, change);

const BODY = ["POST /v1/sessions", "(takes)", "body", "application/json"];
const REPLY = ["POST /v1/sessions", "(gives)", "201", "application/json"];
const CLIENT = ["belay-harness/client", "BelayClient"];
const UP = ["up", "(takes)"];
const STORE = ["store", "(takes)"];
const COST = ["cost.recorded", "data"];

test.for([
  ["exports", ["belay-harness/client"], remove("paginate"), "belay-harness/client.paginate is gone"],
  ["types", ["belay-harness/adapter"], remove("type NativeDriver"), "type NativeDriver is gone"],
  ["types", [...CLIENT, "(gives)", "tokens"], remove("revoke"), "BelayClient(gives).tokens.revoke is gone"],
  ["types", [...CLIENT, "(takes)", "0"], demand("tenant"), "BelayClient(takes).0.tenant is new and required"],
  ["types", [...CLIENT, "(takes)"], demand("1"), "BelayClient(takes).1 is new and required"],
  ["types", ["belay-harness", "type ModelAdapter", "(either)"], demand("count"), ".model.count is new and required"],
  ["types", ["belay-harness", "type Store", "(either)"], remove("getAgent"), "storeClient(gives).getAgent is gone"],
  ["commands", ["sessions"], remove("abort"), "sessions.abort is gone"],
  ["commands", UP, remove("--port"), "up(takes).--port is gone"],
  ["commands", UP, demand("--data"), "--data is now required"],
  ["commands", UP, set("--sandbox", { enum: ["auto", "docker"] }), '--sandbox can no longer be "bubblewrap"'],
  ["settings", STORE, remove("BELAY_STREAM_MB"), "BELAY_STREAM_MB is gone"],
  ["settings", STORE, demand("BELAY_REGION"), "BELAY_REGION is new and required"],
  ["settings", [...STORE, "BELAY_SECRET_KEY"], assign({ minimum: 64 }), "now has a minimum of 64"],
  ["routes", [], remove("GET /v1/me"), "GET /v1/me is gone"],
  ["routes", ["GET /v1/sessions", "(takes)"], remove("query actor"), "query actor is gone"],
  ["routes", BODY, demand("tenantId"), "tenantId is new and required"],
  ["routes", BODY, set("budgetUsd", { type: "number" }), "budgetUsd can no longer be null"],
  ["routes", [...BODY, "key"], assign({ maxLength: 10 }), "key now has a maxLength of 10"],
  ["routes", REPLY, remove("head"), "head is gone"],
  ["routes", REPLY, loosen("head"), "head can now be absent"],
  ["routes", REPLY, set("head", { type: ["string", "null"] }), "head can now be null"],
  ["events", [], remove("run.finished"), "run.finished is gone"],
  ["events", ["cost.recorded"], remove("on the channel run"), "on the channel run is gone"],
  ["events", [...COST, "usage"], set("inputTokens", STRING), "usage.inputTokens can now be string"],
])("a break in the %s is named: $3", ([part, path, change, complaint]) => {
  const today = structuredClone(surface[part]);
  change(at(today, path));

  expect(breaksBetween(surface[part], today)).toContainEqual(expect.stringContaining(complaint));
});

test.for([
  ["types", "an option", [...CLIENT, "(takes)", "0"], set("tenant", STRING)],
  ["types", "an operation of the store", ["belay-harness", "type Store", "(either)"], demand("getTenant")],
  ["commands", "a flag", UP, set("--tenant", STRING)],
  ["routes", "an optional input", BODY, set("tenantId", STRING)],
  ["routes", "an input that is no longer required", BODY, loosen("workspaceId")],
  ["routes", "a higher limit", [...BODY, "key"], assign({ maxLength: 1000 })],
  ["routes", "a field of a reply", REPLY, demand("region")],
  ["routes", "a value of an enum", [...REPLY, "status"], (shape) => shape.enum.push("paused")],
  ["events", "a field", COST, demand("region")],
])("the %s may gain %s", ([part, , path, change]) => {
  const today = structuredClone(surface[part]);
  change(at(today, path));

  expect(today).not.toEqual(surface[part]);
  expect(breaksBetween(surface[part], today)).toEqual([]);
});
