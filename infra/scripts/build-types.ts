import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

/** The workspace's packages are not published, so the declarations must reach each other by relative path. */
export function buildTypes(out: string): void {
  // Each further thread would work out the same types again.
  const args = ["-p", "infra/tsconfig.types.json", "--outDir", out, "--singleThreaded"];
  execFileSync("node_modules/.bin/tsc", args, { stdio: "inherit" });
  const homeOf = (name: string): string => (existsSync(join("shared", name)) ? "shared" : "services");
  for (const file of readdirSync(out, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".d.ts"))) {
    const path = join(out, file);
    const text = readFileSync(path, "utf8")
      .replace(
        /"@belay\/([a-z-]+)"/g,
        (_, name: string) => `"./${relative(dirname(file), `${homeOf(name)}/${name}/src/index.js`)}"`,
      )
      .replace(/"(\.[^"]*)\.ts"/g, '"$1.js"');
    writeFileSync(path, text);
  }
}

/** A package whose code is bundled is not installed, so its declarations and its licence go beside ours, with those that it needs. */
export function carryTypes(out: string, name: string, from = "node_modules"): void {
  const home = realpathSync(join(from, name));
  const filter = (path: string): boolean =>
    statSync(path).isDirectory()
      ? !/^(src|node_modules)$/.test(relative(home, path))
      : /(\.d\.ts|\/package\.json|\/LICENSE)$/.test(path);
  cpSync(home, join(out, "node_modules", name), { recursive: true, filter });
  const { dependencies = {} } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
  for (const needed of Object.keys(dependencies)) carryTypes(out, needed, home.slice(0, -name.length));
}
