import { lstatSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";

export interface LocalEntry {
  /** From the top of the tree, with no leading slash. */
  name: string;
  stats: Stats;
}

export interface LocalTree {
  entries: LocalEntry[];
  leftOut: { name: string; reason: string }[];
}

/** What an import takes from a directory: not `.git`, not `.env*`, and not what a `.gitignore` names. */
export function readLocalTree(root: string): LocalTree {
  const tree: LocalTree = { entries: [], leftOut: [] };
  const walk = (prefix: string, inherited: { prefix: string; rules: Ignore }[]): void => {
    const names = readdirSync(join(root, prefix)).sort();
    const own = names.includes(".gitignore") ? [readFileSync(join(root, prefix, ".gitignore"), "utf8")] : [];
    const layers = [
      ...own.map((text) => ({ prefix, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) })),
      ...inherited,
    ];
    for (const base of names) {
      const name = prefix + base;
      const stats = lstatSync(join(root, name));
      const verdicts = layers.map((layer) =>
        layer.rules.test(name.slice(layer.prefix.length) + (stats.isDirectory() ? "/" : "")),
      );
      const ignored = verdicts.find((verdict) => verdict.ignored || verdict.unignored)?.ignored;
      const reason = reasonToLeaveOut(base, stats) ?? (ignored ? "in .gitignore" : undefined);
      if (reason) tree.leftOut.push({ name, reason });
      else tree.entries.push({ name, stats });
      if (!reason && stats.isDirectory()) walk(`${name}/`, layers);
    }
  };
  walk("", []);
  return tree;
}

function reasonToLeaveOut(base: string, stats: Stats): string | undefined {
  if (base === ".git") return "git's own";
  if (base.startsWith(".env")) return "may hold secrets";
  return stats.isFile() || stats.isDirectory() || stats.isSymbolicLink() ? undefined : "not a file";
}
