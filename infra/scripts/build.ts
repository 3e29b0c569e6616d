// Fills the directory that build.sh names: the command in bin/, the four entry points in lib/, their types, the code
// of worker threads in threads/, and the files that the services read at run time.

import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { build } from "esbuild";
import manifest from "../../package.json" with { type: "json" };
import { buildConsole } from "../../services/console/build.ts";

const out = process.argv[2] ?? "dist";
const dependencies = Object.keys(manifest.dependencies);
const common = {
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "es2023",
  logLevel: "warning",
} as const;

/** Five processes load these at every start. Inside the command's bundle, they load in a fraction of the time. */
const INLINED =
  /^(zod|@nats-io\/.*|pino|pg|node-pg-migrate|fastify.*|openai|@anthropic-ai\/sdk|@pydantic\/genai-prices|unbash|prom-client|@opentelemetry\/api)$/;

/** Source files and bundles alike find these at `../<name>`. */
const ASSETS = ["services/store/migrations", "services/sandbox/runner"];

await build({
  ...common,
  outdir: join(out, "bin"),
  entryPoints: { belay: "infra/src/belay.ts" },
  external: [...dependencies.filter((name) => !INLINED.test(name)), "pg-native"],
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
});
await build({
  ...common,
  outdir: join(out, "lib"),
  entryPoints: {
    index: "infra/src/index.ts",
    client: "shared/client/src/index.ts",
    protocol: "shared/protocol/src/public.ts",
    adapter: "shared/adapter/src/index.ts",
  },
  external: dependencies,
});
await build({
  ...common,
  outdir: join(out, "threads"),
  entryPoints: ["services/*/src/**/*.thread.ts", "shared/*/src/**/*.thread.ts"],
  entryNames: "[name]",
  external: dependencies,
});
chmodSync(join(out, "bin/belay.js"), 0o755);
for (const path of ASSETS) cpSync(path, join(out, path.slice(path.lastIndexOf("/"))), { recursive: true });
await buildConsole(join(out, "console"));
buildTypes();

/** The workspace's packages are not published, so the declarations must reach each other by relative path. */
function buildTypes(): void {
  execFileSync("tsc", ["-p", "infra/tsconfig.types.json", "--outDir", join(out, "types")], { stdio: "inherit" });
  const homeOf = (name: string): string => (readdirSync("shared").includes(name) ? "shared" : "services");
  for (const file of readdirSync(join(out, "types"), { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".d.ts"),
  )) {
    const path = join(out, "types", file);
    const text = readFileSync(path, "utf8")
      .replace(
        /"@belay\/([a-z-]+)"/g,
        (_, name: string) => `"./${relative(dirname(file), `${homeOf(name)}/${name}/src/index.js`)}"`,
      )
      .replace(/"(\.[^"]*)\.ts"/g, '"$1.js"');
    writeFileSync(path, text);
  }
}
