import {
  type Change,
  type ChangeKind,
  countChanges,
  kindOfChange,
  limits,
  type Reason,
  type Skipped,
  type SyncReport,
} from "@belay/protocol";

export interface Landing extends Pick<SyncReport, "status" | "commit" | "head"> {
  changes: Change[];
  reasons: Reason[];
}

export function syncReport({ status, commit, head, changes, reasons }: Landing, skipped: Skipped[] = []): SyncReport {
  const cut = <T>(items: T[]): T[] => items.slice(0, limits.reportedPaths);
  const paths = (kind: ChangeKind): string[] =>
    cut(changes.filter((change) => kindOfChange(change) === kind)).map((change) => change.path);
  return {
    status,
    commit,
    head,
    added: paths("added"),
    modified: paths("modified"),
    deleted: paths("deleted"),
    skipped: cut(skipped),
    reasons: cut(reasons),
    counts: { ...countChanges(changes), skipped: skipped.length, reasons: reasons.length },
  };
}

export const NOTHING_SYNCED = syncReport({ status: "clean", commit: null, head: null, changes: [], reasons: [] });
