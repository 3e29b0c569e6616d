import { DEFAULT_IGNORE } from "@belay/protocol/public";
import ignore, { type Ignore } from "ignore";
import { packTar } from "modern-tar";
import { bytes } from "../format.ts";

/** Files are packed in the page's memory. One file, or an archive, is streamed and has only the gateway's limit. */
const MAX_PACKED_BYTES = 512 * 1024 * 1024;
const NEVER_UPLOADED = [".git", ".env*", ...DEFAULT_IGNORE];

export interface Picked {
  /** Below the directory that is uploaded to, with no leading slash. */
  path: string;
  file: Blob;
}

/** Splits a folder's files by its `.gitignore` files, and names each thing left out by its topmost path. */
export async function sift(files: Picked[]): Promise<{ kept: Picked[]; leftOut: string[] }> {
  const rules = new Map<string, Ignore>();
  const matcher = (patterns: string | string[]): Ignore =>
    ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  for (const { path, file } of files)
    if (/(^|\/)\.gitignore$/.test(path)) rules.set(path.slice(0, -".gitignore".length), matcher(await file.text()));
  const never = matcher(NEVER_UPLOADED);

  /** The deepest `.gitignore` with an opinion decides. */
  const isIgnored = (path: string, directories: string[]): boolean => {
    const verdicts = directories.map((directory) => rules.get(directory)?.test(path.slice(directory.length)));
    return never.ignores(path) || Boolean(verdicts.findLast((each) => each?.ignored || each?.unignored)?.ignored);
  };
  const leftOut = new Set<string>();
  const kept = files.filter(({ path }) => {
    const steps = ["", ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1)), path];
    const topmost = steps.find((step, depth) => depth > 0 && isIgnored(step, steps.slice(0, depth)));
    if (topmost) leftOut.add(topmost);
    return !topmost;
  });
  return { kept, leftOut: [...leftOut].sort() };
}

/** A tar, so that the files land as one commit or not at all. A browser cannot see modes, so `#!` marks a program. */
export async function pack(directory: string, files: Picked[]): Promise<Blob> {
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  if (total > MAX_PACKED_BYTES)
    throw new Error(
      `These files are ${bytes(total)}, and ${bytes(MAX_PACKED_BYTES)} is the most at once. Upload them as an archive.`,
    );
  const entries = [];
  for (const { path, file } of files) {
    const mode = (await file.slice(0, 2).text()) === "#!" ? 0o755 : 0o644;
    entries.push({ header: { name: `${directory}/${path}`.replace(/^\/+/, ""), size: file.size, mode }, body: file });
  }
  return new Blob([await packTar(entries)]);
}
