import { lstatSync, mkdirSync, mkdtempSync, readdirSync, rmdirSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { messageOf, segmentsOf } from "@belay/protocol";
import { type Snapshot, setMode } from "./snapshot.ts";

export interface Applied {
  applied: number;
  refused: { path: string; reason: string }[];
  /** A new folder with the workspace's version of each refused file, so that neither side's work is lost. */
  keptIn?: string;
}

/** Brings the `paths` under `root` from `before` to `after`, apart from those that are no longer as in `before`. */
export async function applyChanges(root: string, paths: string[], before: Snapshot, after: Snapshot): Promise<Applied> {
  const refusals = new Map<string, string>();
  /** Runs `step` on each path that has not been refused. What it returns or throws refuses the path. */
  const forEach = async (order: string[], step: (path: string, place: string) => Promise<unknown>): Promise<void> => {
    for (const path of order.filter((each) => !refusals.has(each))) {
      const reason = await step(path, join(root, path)).catch(messageOf);
      if (typeof reason === "string") refusals.set(path, reason);
    }
  };
  const parentsFirst = paths.toSorted();
  const childrenFirst = parentsFirst.toReversed();

  await forEach(childrenFirst, async (path, place) => {
    if (segmentsOf(path).some((name) => name.toLowerCase() === ".git")) return "nothing is written in .git";
    const [old, wanted] = [await before.entry(path), await after.entry(path)];
    if (obstacleTo(root, path)) return old && "a directory above it changed locally meanwhile";
    if (await after.matches(path, place)) return;
    const local = lstatSync(place, { throwIfNoEntry: false });
    if (!old && local?.isDirectory() && wanted?.kind === "directory") return;
    if (!(await before.matches(path, place)))
      return old ? "it changed locally meanwhile" : "something that was not imported has that name";
    if (!local || (wanted && (wanted.kind === "directory") === local.isDirectory())) return;
    if (!local.isDirectory()) return unlinkSync(place);
    return readdirSync(place).length > 0 ? "it still holds local files" : rmdirSync(place);
  });
  await forEach(parentsFirst, async (path, place) => {
    const wanted = await after.entry(path);
    if (!wanted) return;
    const obstacle = obstacleTo(root, path);
    return obstacle ? `${obstacle} is not a directory here` : after.write(wanted, place);
  });
  // Last, because a directory's mode can forbid writing in it.
  await forEach(childrenFirst, async (path, place) => {
    const wanted = await after.entry(path);
    if (wanted?.kind === "directory") setMode(place, wanted.mode ?? 0);
  });

  const refused = parentsFirst.flatMap((path) => {
    const reason = refusals.get(path);
    return reason ? [{ path, reason }] : [];
  });
  return { applied: paths.length - refused.length, refused, keptIn: await keepAside([...refusals.keys()], after) };
}

/** The first parent of `path` that is missing, a link or a file. */
function obstacleTo(root: string, path: string): string | undefined {
  const names = segmentsOf(path).slice(0, -1);
  return names
    .map((_, depth) => `/${names.slice(0, depth + 1).join("/")}`)
    .find((parent) => !lstatSync(join(root, parent), { throwIfNoEntry: false })?.isDirectory());
}

async function keepAside(paths: string[], after: Snapshot): Promise<string | undefined> {
  let folder: string | undefined;
  for (const path of paths) {
    const entry = await after.entry(path);
    // A repository's hooks and configuration are programs, wherever they are put.
    if (entry?.kind !== "file" || /\/\.git(\/|$)/i.test(path)) continue;
    folder ??= mkdtempSync(join(tmpdir(), "belay-refused-"));
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    await after.write(entry, join(folder, path));
  }
  return folder;
}
