import { z } from "zod";
import type { Change, Entry } from "./entries.ts";
import { limits } from "./limits.ts";
import { PathIndex } from "./path-index.ts";
import { Path, parentPath, repositoryOf } from "./paths.ts";
import { Actor } from "./values.ts";

export const GrantMode = z.enum(["none", "read", "propose", "commit"]);
export type GrantMode = z.infer<typeof GrantMode>;

export const Grant = z.strictObject({ actor: Actor, scope: Path, mode: GrantMode });
export type Grant = z.infer<typeof Grant>;

export const Permissions = z
  .array(Grant)
  .max(limits.grantsPerWorkspace)
  .superRefine((grants, context) => {
    const modes = new Map<string, GrantMode>();
    for (const { actor, scope, mode } of grants) {
      const key = JSON.stringify([actor, scope]);
      if ((modes.get(key) ?? mode) !== mode) context.addIssue(`${actor} has two modes for ${scope}; keep one`);
      modes.set(key, mode);
    }
  });

/** Where a change is headed: the workspace's head, or a session's draft. */
export type Line = "head" | "draft";

type Use = "read" | Line;

const MODES_FOR: Record<Use, GrantMode[]> = {
  read: ["read", "propose", "commit"],
  draft: ["propose", "commit"],
  head: ["commit"],
};

/** What one actor may do with each path. Every permission decision in Belay is made here. */
export class Access {
  static readonly unrestricted = new Access([{ actor: "admin", scope: "/", mode: "commit" }]);

  /** Longest scope first. */
  readonly grants: Grant[];
  private readonly modes: PathIndex<GrantMode>;
  private readonly hidden: PathIndex<true>;
  /** For each use, the directories that hold a scope which allows it. Made when first needed. */
  private readonly approaches: Partial<Record<Use, PathIndex<true>>> = {};

  /** `grants` are those of a single actor. */
  constructor(grants: Grant[]) {
    this.grants = grants.toSorted((a, b) => b.scope.length - a.scope.length || (a.scope < b.scope ? -1 : 1));
    this.modes = new PathIndex(grants.map(({ scope, mode }) => [scope, mode]));
    this.hidden = PathIndex.of(grants.filter(({ mode }) => mode === "none").map(({ scope }) => scope));
  }

  /** No actor means the admin. */
  static of(permissions: Grant[], actor: string | null | undefined): Access {
    if (actor === undefined || actor === null) return Access.unrestricted;
    return new Access(permissions.filter((grant) => grant.actor === actor));
  }

  modeAt(path: string): GrantMode {
    // A .git directory holds copies of the files around it, past ones too.
    const git = repositoryOf(path);
    if (git && !this.readsAllOf(parentPath(git))) return "none";
    return this.grantedAt(path);
  }

  has(mode: GrantMode): boolean {
    return this.grants.some((grant) => grant.mode === mode);
  }

  readsAllOf(directory: string): boolean {
    return !this.hidden.hasWithin(directory) && this.grantedAt(directory) !== "none";
  }

  /** Whether this access shows everything that `other` shows. */
  covers(other: Access): boolean {
    const scopes = [...this.grants, ...other.grants].map((grant) => grant.scope);
    return scopes.every((scope) => other.grantedAt(scope) === "none" || this.grantedAt(scope) !== "none");
  }

  /** A directory with no grant of its own is still shown when it leads to a readable scope. */
  sees(path: string, kind: Entry["kind"]): boolean {
    if (this.modeAt(path) !== "none") return true;
    return kind === "directory" && (path === "/" || this.leadsTo(path, "read"));
  }

  mayWrite(path: string, line: Line): boolean {
    return MODES_FOR[line].includes(this.modeAt(path));
  }

  /** Making the directories that lead to a writable scope is part of writing there. */
  mayChange({ path, before, after }: Change, line: Line): boolean {
    if (this.mayWrite(path, line)) return true;
    return before === null && after?.kind === "directory" && this.leadsTo(path, line);
  }

  /** The change as this actor perceives it, or nothing if it shows no difference. */
  view({ path, before, after }: Change): Change | undefined {
    const shown = (entry: Entry | null): Entry | null => (entry && this.sees(path, entry.kind) ? entry : null);
    const seen = { path, before: shown(before), after: shown(after) };
    return seen.before || seen.after ? seen : undefined;
  }

  private grantedAt(path: string): GrantMode {
    return this.modes.nearest(path) ?? "none";
  }

  private leadsTo(directory: string, use: Use): boolean {
    this.approaches[use] ??= PathIndex.of(
      this.grants
        .filter(({ scope }) => MODES_FOR[use].includes(this.modeAt(scope)))
        .map(({ scope }) => parentPath(scope)),
    );
    return this.approaches[use].hasWithin(directory);
  }
}
