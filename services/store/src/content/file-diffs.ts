import type { ObjectSource } from "@belay/content";
import { diffTexts } from "@belay/lines";
import { type Change, type Entry, type FileDiff, kindOfChange, summarise } from "@belay/protocol";
import { FILE_HEADERS_ONLY, formatPatch } from "diff";
import { isSmallFile, readTexts } from "./texts.ts";

/** A page of diffs ends early once it has compared this much text. */
const PAGE_TEXT_BYTES = 8 * 1024 * 1024;

/** The diffs of as many of `changes` as fit a page, and always of the first. */
export async function fileDiffs(objects: ObjectSource, changes: Change[]): Promise<FileDiff[]> {
  let bytes = 0;
  const page = changes.filter(({ before, after }) => {
    const fits = bytes < PAGE_TEXT_BYTES;
    for (const file of [before, after].filter(isSmallFile)) bytes += file.size;
    return fits;
  });
  const texts = await readTexts(
    objects,
    page.flatMap(({ before, after }) => [before, after]),
  );
  const diffs: FileDiff[] = [];
  for (const change of page) {
    const { path, before, after } = change;
    diffs.push({
      path,
      status: kindOfChange(change),
      kind: (after ?? before)?.kind ?? "file",
      before: before && summarise(before),
      after: after && summarise(after),
      diff: await unifiedDiff(change, texts),
    });
  }
  return diffs;
}

async function unifiedDiff({ path, before, after }: Change, texts: Map<string, string>): Promise<string | null> {
  if ([before, after].every((entry) => !entry || entry.kind === "directory")) return null;
  const textOf = (entry: Entry | null): string | undefined =>
    entry?.kind === "file" ? texts.get(entry.blob) : entry?.kind === "symlink" ? entry.target : "";
  const [was, is] = [textOf(before), textOf(after)];
  if (was === undefined || is === undefined) return null;
  const hunks = await diffTexts(was, is);
  const names = { oldFileName: before ? `a${path}` : "/dev/null", newFileName: after ? `b${path}` : "/dev/null" };
  const header = formatPatch({ ...names, oldHeader: "", newHeader: "", hunks: [] }, FILE_HEADERS_ONLY);
  return hunks === undefined ? null : header + hunks;
}
