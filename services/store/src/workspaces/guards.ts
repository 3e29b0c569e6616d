import { type Access, type Change, type GuardSettings, type Line, limits, type Reason } from "@belay/protocol";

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

export function checkLimits(guards: GuardSettings, changes: Change[]): Reason[] {
  const maxFileBytes = Math.min(guards.maxFileBytes ?? limits.fileBytes, limits.fileBytes);
  const reasons: Reason[] = [];
  let deletes = 0;
  for (const { path, before, after } of changes) {
    if (after?.kind === "file" && after.size > maxFileBytes)
      reasons.push({
        path,
        code: "file_too_large",
        message: `${after.size} bytes is over the limit of ${maxFileBytes}`,
      });
    if (after === null && before?.kind !== "directory") deletes++;
  }
  if (guards.maxDeletes !== undefined && deletes > guards.maxDeletes)
    reasons.push({
      code: "too_many_deletes",
      message: `${deletes} files deleted at once; the limit is ${guards.maxDeletes}`,
    });
  if (changes.length > limits.commitPaths)
    reasons.push({
      code: "too_many_changes",
      message: `${changes.length} paths changed at once; the limit is ${limits.commitPaths}`,
    });
  return reasons;
}

export type GuardOptions = Record<never, never>;
