import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { type ObjectSource, readContent } from "@belay/bus";
import { type Change, type Entry, type FileDiff, kindOfChange } from "@belay/protocol";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";

const MAX_COMPARED_BYTES = 1024 * 1024;
const COMPARE_TIMEOUT_MS = 500;

export async function fileDiff(objects: ObjectSource, change: Change): Promise<FileDiff> {
  const { path, before, after } = change;
  const summary = { path, status: kindOfChange(change), kind: (after ?? before)?.kind ?? "file" };
  if ([before, after].every((entry) => !entry || entry.kind === "directory")) return { ...summary, diff: null };
  const [was, is] = [await textOf(objects, before), await textOf(objects, after)];
  if (was === undefined || is === undefined) return { ...summary, diff: null };
  const [from, to] = [before ? `a${path}` : "/dev/null", after ? `b${path}` : "/dev/null"];
  const options = { context: 3, timeout: COMPARE_TIMEOUT_MS, headerOptions: FILE_HEADERS_ONLY };
  return { ...summary, diff: createTwoFilesPatch(from, to, was, is, undefined, undefined, options) ?? null };
}

async function textOf(objects: ObjectSource, entry: Entry | null): Promise<string | undefined> {
  if (entry?.kind !== "file") return entry?.kind === "symlink" ? entry.target : "";
  if (entry.size > MAX_COMPARED_BYTES) return undefined;
  const bytes = await buffer(readContent(objects, entry));
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
}
