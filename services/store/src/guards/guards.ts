import {
  type Access,
  type Change,
  type GuardSettings,
  type Line,
  limits,
  PathIndex,
  type Reason,
} from "@belay/protocol";
import { objectSource } from "../content/objects.ts";
import type { Proposal } from "../records/commit-records.ts";
import { scanForSecrets } from "./secrets.ts";
import type { Guarding } from "./validator.ts";
import { askValidators, type GuardedWorkspace } from "./validator.ts";

/** The reasons to reject a proposal, from the first guard that has any. It may be slow, so it runs before the transaction. */
export type Guard = (proposal: Proposal, workspace: GuardedWorkspace) => Promise<Reason[]>;

export async function guard(parts: Guarding, proposal: Proposal, workspace: GuardedWorkspace): Promise<Reason[]> {
  const { changes, line } = proposal;
  const { guards = {} } = workspace.settings;
  const reasons = [...checkGrants(workspace.access, changes, line), ...checkLimits(guards, changes)];
  if (reasons.length > 0 || changes.length === 0) return reasons;
  const secrets = guards.secrets ? await scanForSecrets(objectSource(parts.db), changes) : [];
  return secrets.length > 0 ? secrets : askValidators(parts, proposal, workspace);
}

/** The message depends on the actor's grants alone, never on whether a hidden path exists. */
export function checkGrants(access: Access, changes: Change[], line: Line): Reason[] {
  return changes
    .filter((change) => !access.mayChange(change, line))
    .map(({ path }) => {
      const mode = access.modeAt(path);
      if (mode === "propose")
        return { path, code: "forbidden", message: "changes here can only be proposed; use a draft session" };
      return {
        path,
        code: "forbidden",
        message: mode === "read" ? "this path is read-only" : "no grant allows a change here",
      };
    });
}

function checkLimits(guards: GuardSettings, changes: Change[]): Reason[] {
  const reasons: Reason[] = [];
  const maxFileBytes = Math.min(guards.maxFileBytes ?? limits.fileBytes, limits.fileBytes);
  let bytes = 0;
  for (const { path, after } of changes) {
    if (after?.kind !== "file") continue;
    bytes += after.size;
    if (after.size > maxFileBytes)
      reasons.push({
        path,
        code: "file_too_large",
        message: `${after.size} bytes is over the limit of ${maxFileBytes}`,
      });
  }
  const check = (code: string, amount: number, what: string, limit = Number.POSITIVE_INFINITY): void => {
    if (amount > limit) reasons.push({ code, message: `${amount} ${what} at once; the limit is ${limit}` });
  };
  const maxChanges = Math.min(guards.maxChanges ?? limits.commitPaths, limits.commitPaths);
  check("too_many_changes", changes.length, "paths changed", maxChanges);
  check("commit_too_large", bytes, "bytes written", guards.maxCommitBytes);
  if (guards.maxDeletes !== undefined) check("too_many_deletes", lossesIn(changes), "files deleted", guards.maxDeletes);
  return reasons;
}

/** Neither a move nor git's own housekeeping loses anything. Removing a whole repository does. */
function lossesIn(changes: Change[]): number {
  const identity = (entry: Change["after"]): string | undefined =>
    entry?.kind === "file" ? entry.blob : entry?.kind === "symlink" ? `-> ${entry.target}` : undefined;
  const lost = new Map<string | undefined, number>();
  const count = (key: string | undefined, by: number): unknown => key && lost.set(key, (lost.get(key) ?? 0) + by);
  const removed = changes.filter(({ path, after }) => path.endsWith("/.git") && after?.kind !== "directory");
  const repositories = PathIndex.of(removed.map(({ path }) => path));
  for (const { path, before, after } of changes) {
    if (!identity(before)) count(identity(after), -1);
    else if (!identity(after) && (!path.includes("/.git/") || repositories.nearest(path))) count(identity(before), 1);
  }
  return [...lost.values()].reduce((sum, each) => sum + Math.max(each, 0), 0);
}
