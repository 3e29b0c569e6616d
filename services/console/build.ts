import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const source = (name: string): string => fileURLToPath(new URL(`src/${name}`, import.meta.url));

/** Writes `index.html` and, under `assets/`, files whose names change with their content. */
export async function buildConsole(directory: string): Promise<void> {
  const { metafile } = await build({
    entryPoints: [source("main.tsx"), source("styles/console.css"), source("icon.svg")],
    outdir: join(directory, "assets"),
    entryNames: "[name]-[hash]",
    publicPath: "/assets",
    loader: { ".svg": "copy", ".woff2": "file" },
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    format: "esm",
    target: "es2023",
    // The Markdown parser's browser build decodes entities through innerHTML, which the page's policy forbids.
    conditions: ["worker", "module"],
    // zod would probe for eval, which the policy forbids too.
    banner: { js: "globalThis.__zod_globalConfig ??= { jitless: true };" },
    logLevel: "warning",
  });
  let page = readFileSync(source("index.html"), "utf8");
  for (const [output, { entryPoint }] of Object.entries(metafile.outputs))
    if (entryPoint) page = page.replace(`"${basename(entryPoint)}"`, `"/assets/${basename(output)}"`);
  writeFileSync(join(directory, "index.html"), page);
  writeFileSync(join(directory, "LICENSES.txt"), licensesOf(Object.keys(metafile.inputs)));
}

/** The licence of every library and font that went into the bundle. */
function licensesOf(inputs: string[]): string {
  const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return [...packages]
    .sort()
    .map((home) => {
      const { name, license } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
      const file = readdirSync(home).find((each) => /^licen[cs]e/i.test(each));
      return `# ${name}\n\n${file ? readFileSync(join(home, file), "utf8").trim() : license}\n`;
    })
    .join("\n");
}
