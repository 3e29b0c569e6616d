import { editScript } from "./edit-script.ts";

/** The old lines from `start` up to `end` give way to the new ones from `newStart` up to `newEnd`. */
export interface Replacement {
  start: number;
  end: number;
  newStart: number;
  newEnd: number;
}

/** Each line keeps its line end. */
export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** What turns `before` into `after`, in order, and placed where git's merge would place it. */
export function compareLines(before: string[], after: string[]): Replacement[] {
  const numbers = new Map<string, number>();
  const numberOf = (line: string): number => numbers.get(line) ?? numbers.set(line, numbers.size).size - 1;
  const [a, b] = [before.map(numberOf), after.map(numberOf)];
  const [removed, added] = changedLines(a, b);
  slide(a, removed, added);
  slide(b, added, removed);

  const replacements: Replacement[] = [];
  for (let [x, y] = [0, 0]; x < a.length || y < b.length; x++, y++) {
    if (!removed[x] && !added[y]) continue;
    const [start, newStart] = [x, y];
    while (removed[x]) x++;
    while (added[y]) y++;
    replacements.push({ start, end: x, newStart, newEnd: y });
  }
  return replacements;
}

/** The search is spared the common start and end, and the lines that the other side does not have at all. */
function changedLines(a: number[], b: number[]): [Uint8Array, Uint8Array] {
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const inDoubt = (own: number[], other: Set<number>): number[] =>
    own.map((_, at) => at).filter((at) => at >= head && at < own.length - tail && other.has(own[at] as number));
  const [inA, inB] = [inDoubt(a, new Set(b)), inDoubt(b, new Set(a))];
  const [removed, added] = editScript(
    inA.map((at) => a[at] as number),
    inB.map((at) => b[at] as number),
  );
  const spread = ({ length }: number[], places: number[], verdicts: Uint8Array): Uint8Array => {
    const changed = new Uint8Array(length).fill(1, head, length - tail);
    for (const [index, at] of places.entries()) changed[at] = verdicts[index] as number;
    return changed;
  };
  return [spread(a, inA, removed), spread(b, inB, added)];
}

/**
 * Among lines that repeat, a run of changed lines can lie in several places. Each goes opposite a change on the other
 * side if it can, and otherwise as far down as it can, so that two sides which made one change are seen to have.
 */
function slide(lines: number[], changed: Uint8Array, otherChanged: Uint8Array): void {
  // Whether the other side has a change before its nth unchanged line.
  const opposite = new Uint8Array(lines.length + 1);
  for (let [at, kept] = [0, 0]; at < otherChanged.length; at++)
    if (otherChanged[at]) opposite[kept] = 1;
    else kept++;

  let [start, end, kept] = [0, 0, 0];
  const up = (): void => {
    changed[--start] = 1;
    changed[--end] = 0;
    kept--;
    while (changed[start - 1]) start--;
  };
  for (; start < lines.length; start = end + 1, kept++) {
    for (end = start; changed[end]; ) end++;
    let facing = 0;
    for (let size = 0; size !== end - start; ) {
      size = end - start;
      while (start > 0 && lines[start - 1] === lines[end - 1]) up();
      facing = opposite[kept] ? end : 0;
      while (end < lines.length && lines[start] === lines[end]) {
        changed[start++] = 0;
        changed[end] = 1;
        while (changed[end]) end++;
        if (opposite[++kept]) facing = end;
      }
    }
    while (facing > 0 && end > facing) up();
  }
}
