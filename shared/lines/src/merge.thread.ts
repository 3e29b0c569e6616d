import { compareLines, linesOf } from "./compare.ts";

/** Two conflicts with no more common lines than this between them are easier to read as one. */
const BRIDGED_LINES = 3;

export type Sides<T> = Record<"base" | "draft" | "head", T>;

/** A stretch of the result. In a `common` one, both sides have the same lines. */
interface Region {
  kind: "common" | "draft" | "head" | "conflict";
  draft: string[];
  head: string[];
}

/** Both sides' changes in one text, with conflict markers unless it is `clean`. As in git, changes that touch conflict. */
export function mergeLines({ base, draft, head }: Sides<string>): { text: string; clean: boolean } {
  const regions = regionsOf({ base: linesOf(base), draft: linesOf(draft), head: linesOf(head) }).flatMap(narrow);
  const newline = draft.includes("\r\n") ? "\r\n" : "\n";
  const ended = (text: string): string => (text === "" || text.endsWith("\n") ? text : text + newline);
  let [text, ours, theirs] = ["", "", ""];
  for (const [index, { kind, ...sides }] of regions.entries()) {
    const isInConflict = (at: number): boolean => regions[at]?.kind === "conflict" || isBridge(regions, at);
    if (!isInConflict(index)) text += sides[kind === "head" ? "head" : "draft"].join("");
    else {
      ours += sides.draft.join("");
      theirs += sides.head.join("");
      if (isInConflict(index + 1)) continue;
      text += `<<<<<<< draft${newline}${ended(ours)}=======${newline}${ended(theirs)}>>>>>>> head${newline}`;
      [ours, theirs] = ["", ""];
    }
  }
  return { text, clean: regions.every(({ kind }) => kind !== "conflict") };
}

function regionsOf(lines: Sides<string[]>): Region[] {
  const changes = (["draft", "head"] as const)
    .flatMap((side) => compareLines(lines.base, lines[side]).map((change) => ({ side, ...change })))
    .sort((a, b) => a.start - b.start);
  const regions: Region[] = [];
  // How far each side's lines have moved from the base's, and how many of them are in a region.
  const [shift, taken] = [
    { draft: 0, head: 0 },
    { draft: 0, head: 0 },
  ];
  const takeUpTo = (end: number, kind: Region["kind"]): void => {
    const take = (side: "draft" | "head"): string[] => {
      const start = taken[side];
      taken[side] = end + shift[side];
      return lines[side].slice(start, taken[side]);
    };
    regions.push({ kind, draft: take("draft"), head: take("head") });
  };

  let open: { kind: Region["kind"]; end: number } | undefined;
  for (const [index, { side, start, end, newEnd }] of changes.entries()) {
    if (!open) takeUpTo(start, "common");
    open = open ? { kind: "conflict", end: Math.max(open.end, end) } : { kind: side, end };
    shift[side] = newEnd - end;
    if ((changes[index + 1]?.start ?? Number.POSITIVE_INFINITY) <= open.end) continue;
    takeUpTo(open.end, open.kind);
    open = undefined;
  }
  takeUpTo(lines.base.length, "common");
  return regions;
}

/** Of a stretch that both sides changed, only the lines where they differ are in conflict. */
function narrow(region: Region): Region[] {
  if (region.kind !== "conflict") return [region];
  const { draft, head } = region;
  const common = (lines: string[]): Region => ({ kind: "common", draft: lines, head: lines });
  let at = 0;
  const parts = compareLines(draft, head).flatMap(({ start, end, newStart, newEnd }): Region[] => {
    const before = common(draft.slice(at, start));
    at = end;
    return [before, { kind: "conflict", draft: draft.slice(start, end), head: head.slice(newStart, newEnd) }];
  });
  return [...parts, common(draft.slice(at))].filter((part) => part.kind === "conflict" || part.draft.length > 0);
}

/** Whether a region is part of a short common stretch between two conflicts. */
function isBridge(regions: Region[], index: number): boolean {
  let [first, last, length] = [index, index + 1, 0];
  for (; regions[first]?.kind === "common" && length <= BRIDGED_LINES; first--)
    length += regions[first]?.draft.length ?? 0;
  for (; regions[last]?.kind === "common" && length <= BRIDGED_LINES; last++)
    length += regions[last]?.draft.length ?? 0;
  return length <= BRIDGED_LINES && regions[first]?.kind === "conflict" && regions[last]?.kind === "conflict";
}
