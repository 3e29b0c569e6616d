import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import { memo, type ReactNode } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import { refractor } from "refractor";
import docker from "refractor/docker";
import jsxGrammar from "refractor/jsx";
import toml from "refractor/toml";
import tsx from "refractor/tsx";

for (const grammar of [docker, jsxGrammar, toml, tsx]) refractor.register(grammar);
refractor.alias({ javascript: ["mjs", "cjs"], typescript: ["mts", "cts"], rust: "rs", c: "h", cpp: ["cc", "hpp"] });

const MAX_HIGHLIGHTED_CHARS = 100_000;
/** Grammars are regular expressions, and some take quadratic time on one long line. */
const MAX_HIGHLIGHTED_LINE_CHARS = 2000;

export function canHighlight(text: string, language: string): boolean {
  return (
    refractor.registered(language) &&
    text.length <= MAX_HIGHLIGHTED_CHARS &&
    text.split("\n").every((line) => line.length <= MAX_HIGHLIGHTED_LINE_CHARS)
  );
}

/** A file's extension, or its name if it has none, as for a Makefile. */
export function languageOf(path: string): string {
  return (path.split(/[./]/).at(-1) ?? "").toLowerCase();
}

export const Highlighted = memo(function Highlighted({
  text,
  language,
}: {
  text: string;
  language: string;
}): ReactNode {
  if (!canHighlight(text, language)) return text;
  return toJsxRuntime(refractor.highlight(text, language), { Fragment, jsx, jsxs });
});
