import { isUtf8 } from "node:buffer";
import { accessSync, constants, existsSync, lstatSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { dirname, join, relative } from "node:path";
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

/** One `.gitignore`, which speaks of paths below its `directory`. */
interface Rules {
  directory: string;
  patterns: Ignore;
}

/** What an import takes from a directory: not `.git`, not `.env*`, and not what a `.gitignore` names. */
export function readLocalTree(root: string): LocalTree {
  const tree: LocalTree = { entries: [], leftOut: [] };
  const walk = (prefix: string, inherited: Rules[]): void => {
    const layers = [...rulesIn(join(root, prefix)), ...inherited];
    for (const bytes of readdirSync(join(root, prefix), "buffer").sort(Buffer.compare)) {
      const name = prefix + bytes.toString();
      const stats = isUtf8(bytes) ? lstatSync(join(root, name)) : undefined;
      const reason = stats ? reasonToLeaveOut(join(root, name), stats, layers) : "its name is not UTF-8";
      if (reason) tree.leftOut.push({ name, reason });
      if (reason || !stats) continue;
      tree.entries.push({ name, stats });
      if (stats.isDirectory()) walk(`${name}/`, layers);
    }
  };
  const above = rulesAbove(root);
  // A directory that git ignores as a whole was still asked for by name.
  walk("", isIgnored(root, true, above) ? [] : above);
  return tree;
}

function reasonToLeaveOut(path: string, stats: Stats, layers: Rules[]): string | undefined {
  if (path.endsWith("/.git")) return "git's own";
  if (/\/\.env[^/]*$/.test(path)) return "may hold secrets";
  if (isIgnored(path, stats.isDirectory(), layers)) return "in .gitignore";
  if (stats.isSymbolicLink()) return undefined;
  if (!stats.isFile() && !stats.isDirectory()) return "not a file";
  try {
    return void accessSync(path, stats.isDirectory() ? constants.R_OK | constants.X_OK : constants.R_OK);
  } catch {
    return "not readable";
  }
}

/** The nearest `.gitignore` that mentions a path decides. */
function isIgnored(path: string, isDirectory: boolean, layers: Rules[]): boolean {
  const verdicts = layers.map(({ directory, patterns }) =>
    patterns.test(relative(directory, path) + (isDirectory ? "/" : "")),
  );
  return verdicts.find((verdict) => verdict.ignored || verdict.unignored)?.ignored ?? false;
}

function rulesIn(directory: string): Rules[] {
  const file = join(directory, ".gitignore");
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return [];
  const text = new TextDecoder().decode(readFileSync(file));
  return [{ directory, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }];
}

/** The rules between a directory and the top of the repository that it lies in, if it lies in one. */
function rulesAbove(root: string): Rules[] {
  const parents: string[] = [];
  for (let directory = root; !existsSync(join(directory, ".git")); parents.push(directory)) {
    if (directory === dirname(directory)) return [];
    directory = dirname(directory);
  }
  return parents.flatMap(rulesIn);
}
