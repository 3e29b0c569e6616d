import { type ByteSource, ContentWriter, chunkContent } from "@belay/content";
import { findIgnored, MATCHING_LIMIT_MS } from "@belay/patterns";
import {
  Access,
  type Assignment,
  type Change,
  type Collection,
  type Content,
  DEFAULT_IGNORE,
  type Entry,
  limits,
  PathIndex,
  parentPath,
  type Store,
  sameEntry,
} from "@belay/protocol";
import { Pace } from "@belay/threads";
import { ChangeJournal } from "./change-journal.ts";
import { hydrate } from "./hydrate.ts";
import { type Findings, type ScanOptions, scan } from "./scan.ts";
import { type Sightings, sighting } from "./sightings.ts";
import { StoredTree } from "./stored-tree.ts";

export const SLOW_PATTERNS = {
  code: "ignore_too_slow",
  message: `matching new paths against settings.ignore took over ${MATCHING_LIMIT_MS / 1000} s, which is the limit; use fewer ** in a pattern`,
};

const nameOnly = (_path: string, bytes: ByteSource): Promise<Content> => chunkContent(bytes, () => {});
/** For when it is enough to know that a file differs. */
const unread = async (): Promise<Content> => ({ blob: "", size: 0 });

export type Position = Pick<Assignment, "head" | "headParent">;

/**
 * A sandbox's /workspace, and how it relates to the store. It holds only what its actor may see.
 * `hasProcesses` says whether anything that a command started may still be alive.
 */
export class WorkingCopy {
  /** What the store has for each path. Wherever the disk differs, there is a change to collect. */
  private readonly stored = new StoredTree();
  private readonly sightings: Sightings = new Map();
  private readonly ignored: ScanOptions["ignored"];
  private readonly journal: ChangeJournal;
  /** The last look found changes that the store has not taken. The journal names a path only once. */
  private differs = false;
  /** The commit that `stored` was last brought to. */
  private synced: string | null = null;
  /** For the paths that this copy has committed since, their entries at `synced`. */
  private readonly committed = new Map<string, Entry | null>();
  /** The newest commit that has all of `stored`'s own changes. */
  base: string;
  /** Its own last commit, while the disk holds just that. The store keeps a directory that has hidden children. */
  private exactCommit: string | null = null;

  constructor(
    private readonly root: string,
    private readonly store: Store,
    private readonly owner: Assignment,
    /** The files that those processes can write with no event, if they can be known. */
    private readonly heldFiles: () => Promise<string[] | undefined> = async () => undefined,
  ) {
    this.base = owner.head;
    this.journal = new ChangeJournal(root);
    const patterns = JSON.stringify(owner.settings.ignore ?? DEFAULT_IGNORE);
    this.ignored = async (paths) => (await findIgnored(patterns, paths)) ?? SLOW_PATTERNS;
  }

  /**
   * Brings the disk to `head`, around whatever background processes have written. If they have written where `head`
   * differs too, it stays where it is, and the next commit reports the conflict.
   */
  async advance({ head, headParent }: Position, hasProcesses: boolean): Promise<void> {
    if (head === this.synced && this.committed.size === 0) return;
    const incoming = head === this.exactCommit && headParent === this.synced ? [] : await this.incoming(head);
    const local = incoming.length > 0 && this.synced !== null ? await this.look(hasProcesses, nameOnly) : undefined;
    if (local && (local.faults.length > 0 || overlap(local.changes, incoming))) return;
    await this.write(incoming, hasProcesses);
    await new Pace().each(incoming, ({ path, after }) => this.record(path, after));
    this.committed.clear();
    [this.synced, this.base, this.exactCommit] = [head, head, null];
  }

  /** Finds the changes, and stores their content. Content that the actor may not write never leaves the worker. */
  async collect({ execution, grants, draft, settings }: Assignment, hasProcesses: boolean): Promise<Collection> {
    const access = new Access(grants);
    const writer = new ContentWriter(this.store, execution);
    const { changes, skipped, faults } = await this.look(
      hasProcesses,
      (path, bytes) => (access.mayWrite(path, draft ? "draft" : "head") ? writer.write(bytes) : nameOnly(path, bytes)),
      Math.min(settings.guards?.maxFileBytes ?? limits.fileBytes, limits.fileBytes),
    );
    await writer.flush();
    return { base: this.base, changes, skipped, faults };
  }

  /** The store took these changes, in `commit` if it had to make one, and now stands at `head`. */
  async accept(changes: Change[], head: string, commit: string | null): Promise<void> {
    const hasDirectory = ({ before, after }: Change): boolean =>
      before?.kind === "directory" || after?.kind === "directory";
    if (changes.length > 0) this.exactCommit = changes.some(hasDirectory) ? null : commit;
    await new Pace().each(changes, ({ path, before, after }) => {
      if (!this.committed.has(path)) this.committed.set(path, before);
      this.record(path, after);
    });
    if (changes.length > 0) this.base = head;
    this.differs = false;
  }

  /** Undoes every change on the disk. No process may be running in the sandbox. */
  async rollBack(): Promise<void> {
    this.journal.doubt();
    const { changes, faults } = await this.look(false, unread, Number.POSITIVE_INFINITY);
    if (faults.length > 0) throw new Error("the working copy cannot be read");
    await this.write(
      changes.map(({ path, before, after }) => ({ path, before: after, after: before })),
      false,
    );
    this.differs = false;
  }

  /** The stored files that these patterns name, as a `.gitignore` would, each with its content's name. */
  async storedAmong(patterns: string[]): Promise<[string, string][]> {
    const paths = await new Pace().collect(this.stored, ([path, { kind }]) => kind !== "directory" && path);
    const named = await findIgnored(JSON.stringify(patterns), paths);
    if (!named) throw new Error(`matching its patterns took over ${MATCHING_LIMIT_MS / 1000} s`);
    const contentOf = (entry?: Entry): string => (entry?.kind === "file" ? entry.blob : JSON.stringify(entry));
    return [...named].sort().map((path) => [path, contentOf(this.stored.get(path))]);
  }

  /** The topmost paths on the disk that are not versioned because they are ignored. */
  async ignoredPaths(): Promise<string[]> {
    const { root, stored, sightings, ignored } = this;
    const paths: string[] = [];
    const heeding = {
      keep: unread,
      maxFileBytes: Number.POSITIVE_INFINITY,
      onIgnored: (path: string) => void paths.push(path),
    };
    const [fault] = (await scan({ root, stored, sightings, ignored, ...heeding })).faults;
    if (fault) throw new Error(`${fault.path ?? "/workspace"}: ${fault.message}`);
    return paths;
  }

  /** Gives the kernel's watches back. */
  close(): Promise<void> {
    return this.journal.close();
  }

  private async incoming(head: string): Promise<Change[]> {
    const { workspaceId, actor } = this.owner.execution;
    const { changes } = await this.store.listChanges({ workspaceId, actor, from: this.synced, to: head });
    const [pace, wanted] = [new Pace(), new Map<string, Entry | null>()];
    await pace.each(this.committed, ([path, entry]) => wanted.set(path, entry));
    await pace.each(changes, ({ path, after }) => wanted.set(path, after));
    return pace.collect(wanted, ([path, after]) => {
      const before = this.stored.get(path) ?? null;
      return !sameEntry(before, after) && { path, before, after };
    });
  }

  private async write(changes: Change[], hasProcesses: boolean): Promise<void> {
    const written = await hydrate(this.root, changes, this.store);
    const quietUntil = hasProcesses ? 0 : Date.now();
    await new Pace().each(written, ({ path, entry, stats }) => {
      const seen = sighting(entry, stats, quietUntil);
      if (seen) this.sightings.set(path, seen);
    });
  }

  private record(path: string, entry: Entry | null): void {
    if (entry) this.stored.set(path, entry);
    else this.stored.delete(path);
    if (!sameEntry(this.sightings.get(path)?.entry ?? null, entry)) this.sightings.delete(path);
  }

  /** Finds where the disk differs from `stored`: by the journal where that is sure, and otherwise by a whole scan. */
  private async look(
    hasProcesses: boolean,
    keep: ScanOptions["keep"],
    maxFileBytes: number = limits.fileBytes,
  ): Promise<Findings> {
    const { root, stored, sightings, ignored, journal } = this;
    const options = { root, stored, sightings, ignored, maxFileBytes, keep, onEntry: journal.watchFile.bind(journal) };

    if (this.differs) journal.doubt();
    this.differs = true;
    const touched = await journal.take(hasProcesses ? await this.heldFiles() : [], stored.size);
    const mayHaveMissed = ({ hardLinks }: Findings): boolean => hardLinks && !journal.watchesFiles;
    const quick = touched && (await scan(options, touched));
    const findings = quick && !mayHaveMissed(quick) ? quick : await scan(options);
    journal.touch(findings.linked);
    // Skipped entries and faults are reported for as long as they last.
    if (mayHaveMissed(findings) || findings.skipped.length > 0 || findings.faults.length > 0) journal.doubt();
    this.differs = findings.changes.length > 0;
    return findings;
  }
}

/** Whether two sets of changes touch the same path, or one removes a directory that the other writes in. */
function overlap(ours: Change[], theirs: Change[]): boolean {
  const reaches = (changes: Change[], others: Change[]): boolean => {
    const results = new Map(others.map(({ path, after }) => [path, after]));
    const leaves = PathIndex.of(others.filter(({ after }) => after?.kind !== "directory").map(({ path }) => path));
    return changes.some(({ path, after }) => {
      const theirResult = results.get(path);
      return (theirResult !== undefined && !sameEntry(theirResult, after)) || leaves.nearest(parentPath(path));
    });
  };
  return reaches(ours, theirs) || reaches(theirs, ours);
}
