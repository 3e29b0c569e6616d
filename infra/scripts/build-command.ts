import { randomUUID } from "node:crypto";
import { chmodSync, cpSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import { buildConsole } from "../../services/console/build.ts";
import { BUNDLE, bytecodeOf, loadBundle } from "../src/launch/bundle.ts";
import { buildClient } from "./build-client.ts";
import { buildTypes } from "./build-types.ts";

export const MODULES = {
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "es2023",
  logLevel: "warning",
  define: { BELAY_BUILD: JSON.stringify(process.env.BELAY_BUILD ?? randomUUID()) },
} as const;

/** The command takes these from node_modules. Every other package is in its bundles. */
export const EXTERNAL = [
  // These have native code, or read files beside their own.
  "dockerode",
  "koffi",
  "piscina",
  "sharp",
  // Only a process that has a collector loads these.
  "@opentelemetry/exporter-trace-otlp-http",
  "@opentelemetry/resources",
  "@opentelemetry/sdk-trace-node",
  // Only an agent that calls these clouds, or through a proxy, loads these.
  "@anthropic-ai/bedrock-sdk",
  "@anthropic-ai/vertex-sdk",
  "google-auth-library",
  "undici",
  // Only a store that has a bucket loads this.
  "@aws-sdk/client-s3",
  // A release's flags are read through it, from outside.
  "commander",
];

/** Source files and bundles alike find these at `../<name>`. */
const ASSETS = ["services/store/migrations", "services/sandbox/runner"];

const SWAGGER_UI = realpathSync("node_modules/@fastify/swagger-ui");

/** It reads files beside its own, so those are copied to `../swagger-ui`, and it is told that it lies there. */
const movedSwaggerUi: Plugin = {
  name: "swagger-ui",
  setup: ({ onLoad }) =>
    onLoad({ filter: /@fastify\/swagger-ui\/.*\.js$/ }, ({ path }) => {
      const home = JSON.stringify(join("../swagger-ui", relative(SWAGGER_UI, dirname(path))));
      const moved = `require("node:url").fileURLToPath(new URL(${home}, bundleUrl))`;
      return { contents: readFileSync(path, "utf8").replaceAll("__dirname", moved) };
    }),
};

/** The command in bin/, the code of worker threads in threads/, and the files that the services read at run time. */
export async function buildCommand(out: string): Promise<void> {
  await buildBundle(join(out, "bin"));
  await build({ ...MODULES, outdir: join(out, "bin"), entryPoints: { belay: "infra/src/launch/launch.ts" } });
  chmodSync(join(out, "bin/belay.js"), 0o755);
  await build({
    ...MODULES,
    outdir: join(out, "threads"),
    entryPoints: ["services/*/src/**/*.thread.ts", "shared/*/src/**/*.thread.ts"],
    entryNames: "[name]",
    external: EXTERNAL,
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });
  for (const path of ASSETS) cpSync(path, join(out, basename(path)), { recursive: true });
  cpSync(join(SWAGGER_UI, "static"), join(out, "swagger-ui/static"), { recursive: true });
  buildTypes(join(out, "types"));
  await buildClient(out);
  await buildConsole(join(out, "console"));
}

/** Writes what `loadBundle` reads. Finding and compiling modules would otherwise be most of a process's start. */
async function buildBundle(directory: string): Promise<void> {
  const { outputFiles } = await build({
    ...MODULES,
    entryPoints: ["infra/src/belay.ts"],
    write: false,
    splitting: false,
    format: "cjs",
    // Every process holds the text. Names are kept, for stack traces.
    minifyWhitespace: true,
    lineLimit: 200,
    external: [...EXTERNAL, "pg-native"],
    plugins: [movedSwaggerUi],
    // A script has neither of these.
    define: { ...MODULES.define, "import.meta.url": "bundleUrl" },
    supported: { "dynamic-import": false },
    banner: { js: '(function (require, module, bundleUrl) { "use strict";' },
    footer: { js: "})" },
  });
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, BUNDLE), outputFiles.map(({ text }) => toAscii(text)).join(""));

  // V8 compiles a function when it is first called, so the bytecode grows with what has been loaded.
  const { command, script } = loadBundle(pathToFileURL(`${directory}/`), "command");
  writeFileSync(join(directory, bytecodeOf("command")), script.createCachedData());
  await Promise.all(Object.values(command.services).map((load) => load()));
  writeFileSync(join(directory, bytecodeOf("services")), script.createCachedData());
}

/** esbuild leaves regular expressions and comments as they are, and one wide character doubles the text in memory. */
function toAscii(code: string): string {
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
