/** Lines of JSON, most of which occur hundreds of times. */
export function lockFile(length) {
  const lineAt = (at) =>
    [
      `    "node_modules/package-${at}": {\n`,
      `      "version": "1.0.${at % 7}",\n`,
      '      "dev": true,\n',
      '      "license": "MIT",\n',
      '      "engines": {\n',
      '        "node": ">=20"\n',
      "      }\n",
      "    },\n",
    ][at % 8];
  return Array.from({ length }, (_, at) => lineAt(at));
}

/** `a/a/…`, with no slash at either end. */
export const deepPath = (levels) => Array(levels).fill("a").join("/");
