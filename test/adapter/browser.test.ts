import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";

/** From the built package, by its public name. For a browser, esbuild refuses any Node built-in. */
function bundle(entry) {
  return build({
    stdin: {
      contents: `export * from "belay-harness/${entry}"`,
      resolveDir: fileURLToPath(new URL("../..", import.meta.url)),
    },
    bundle: true,
    platform: "browser",
    globalName: "exported",
    write: false,
    metafile: true,
    logLevel: "silent",
  });
}

test.each([
  ["adapter", "NativeAdapter"],
  ["client", "BelayClient"],
  ["protocol", "BelayError"],
])("belay-harness/%s bundles for a browser, and loads with none of Node's globals", async (entry, name) => {
  const { outputFiles } = await bundle(entry);
  const exported = runInNewContext(`${outputFiles[0].text}; exported`, { TextEncoder, TransformStream });
  expect(exported[name]).toBeTypeOf("function");
});

test("the adapter needs no package but zod", async () => {
  const inputs = Object.keys((await bundle("adapter")).metafile.inputs);
  const packages = inputs.flatMap((path) => /.*node_modules\/([^/]+)/.exec(path)?.[1] ?? []);
  expect([...new Set(packages)]).toEqual(["zod"]);
});
