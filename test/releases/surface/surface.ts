import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Document, objectOf, type Shape } from "./shape.ts";
import { typesOf } from "./types.ts";

/** A built checkout, and a gateway that runs its code. */
export interface Build {
  root: string;
  url: string;
}

/**
 * Each reads only what a release ships, so that one reader serves every release, whatever the layout of its sources.
 * Records hold their results: to describe something in another way, add a reader.
 */
export const surfaceReaders: Record<string, (build: Build) => Document | Promise<Document>> = {
  exports: async ({ root }) => {
    const modules = entryPointsOf(root).map(async ([name]): Promise<[string, Shape]> => {
      const values = Object.entries(await load(root, name));
      return [name, objectOf(values.map(([key, value]) => [key, { type: typeof value }]))];
    });
    return objectOf(await Promise.all(modules));
  },

  types: ({ root }) => typesOf(root, Object.fromEntries(entryPointsOf(root).map(([name, { types }]) => [name, types]))),

  commands: ({ root }) => {
    const args = [
      "--import",
      new URL("print-commands.js", import.meta.url).href,
      join(root, manifestOf(root).bin.belay),
    ];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
  },

  /** From the page that configuration.test.ts holds equal to the services' schemas. */
  settings: async ({ root }) => {
    const [, ...sections] = readFileSync(join(root, "docs/configuration.md"), "utf8").split(/^## /m);
    const tables = sections.map((text) => [...text.matchAll(/^\| `(\w+)` \| (.*?) \| (.*) \|$/gm)].map(settingOf));
    const common = sections.findIndex((text) => text.startsWith("Every service"));
    const keys: string[] = (await load(root, "belay-harness/adapter")).NATIVE_PROVIDER_ENV_VARS;
    return objectOf([
      ...sections.map((text, index): [string, Shape] => [
        text.split("\n")[0],
        { type: "service", takes: objectOf([...tables[common], ...tables[index]]) },
      ]),
      ["providers", objectOf(keys.map((name) => [name, {}]))],
    ]);
  },

  routes: async ({ url }) => {
    const { paths, components } = await (await fetch(`${url}/openapi.json`)).json();
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]): [string, Shape] => [
        `${method.toUpperCase()} ${path.replace(/\{\w+\}/g, ":")}`,
        routeOf(operation),
      ]),
    );
    return { ...objectOf(routes), $defs: components?.schemas };
  },

  events: async ({ root }) => {
    const { EventEnvelope, eventCatalogue } = await load(root, "belay-harness/protocol");
    const types = Object.entries(eventCatalogue).map(([type, { channel, data }]): [string, Shape] => [
      type,
      objectOf([
        [`on the channel ${channel}`, {}],
        ["data", data.toJSONSchema()],
      ]),
    ]);
    return objectOf([["envelope", EventEnvelope.toJSONSchema()], ...types]);
  },
};

/** Each migration's name and SHA-256, in the order in which they are applied. */
export function migrationsOf(root: string): string[] {
  const directory = join(root, "dist/migrations");
  const hashOf = (name: string): string =>
    createHash("sha256")
      .update(readFileSync(join(directory, name)))
      .digest("hex");
  return readdirSync(directory)
    .sort()
    .map((name) => `${name} ${hashOf(name)}`);
}

/** One of a build's entry points, by the name that a program imports. */
export function load(root: string, name: string) {
  const [, files] = entryPointsOf(root).find(([each]) => each === name);
  return import(pathToFileURL(join(root, files.default)).href);
}

const manifestOf = (root: string) => JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

function entryPointsOf(root: string): [string, { types: string; default: string }][] {
  const { name, exports } = manifestOf(root);
  return Object.entries(exports).flatMap(([path, files]) => (files.types ? [[join(name, path), files]] : []));
}

function settingOf([, name, fallback, meaning]: string[]): [string, Shape, boolean] {
  const choices = /One of (.*)\.$/.exec(meaning)?.[1].match(/[\w-]+/g);
  const [, minimum, maximum] = /(?:From|At least) (\d+)(?: to (\d+))?[ a-z]*\.$/.exec(meaning) ?? [];
  const range = { minimum: minimum && Number(minimum), maximum: maximum && Number(maximum) };
  return [name, choices ? { enum: choices } : { type: "string", ...range }, fallback !== "required"];
}

function routeOf({ parameters = [], requestBody, responses = {} }): Shape {
  const byMediaType = ({ content = {} }): Shape =>
    objectOf(Object.entries(content).map(([type, { schema = {} }]) => [type, schema, true]));
  const inputs = parameters
    .filter((parameter) => parameter.in !== "path")
    .map(({ name, schema, required, ...rest }) => [`${rest.in} ${name}`, schema ?? {}, !required]);
  if (requestBody) inputs.push(["body", byMediaType(requestBody), !requestBody.required]);
  const replies = Object.entries(responses).map(([status, reply]): [string, Shape] => [status, byMediaType(reply)]);
  return { type: "route", takes: objectOf(inputs), gives: objectOf(replies) };
}
