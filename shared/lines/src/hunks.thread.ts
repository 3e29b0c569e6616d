import { compareLines, linesOf, type Replacement } from "./compare.ts";

const CONTEXT_LINES = 3;

/** The hunks of a unified diff, each with its `@@` line. Empty if the texts are the same. */
export function hunksOf(before: string, after: string): string {
  const [was, is] = [linesOf(before), linesOf(after)];
  const groups: Replacement[][] = [];
  for (const replacement of compareLines(was, is)) {
    const previous = groups.at(-1)?.at(-1);
    if (previous && replacement.start - previous.end <= 2 * CONTEXT_LINES) groups.at(-1)?.push(replacement);
    else groups.push([replacement]);
  }
  return groups.map((group) => hunkOf(was, is, group)).join("");
}

function hunkOf(was: string[], is: string[], group: Replacement[]): string {
  const [first, last] = [group[0], group.at(-1)] as [Replacement, Replacement];
  const [lead, trail] = [Math.min(first.start, CONTEXT_LINES), Math.min(was.length - last.end, CONTEXT_LINES)];
  const range = (start: number, end: number): string => {
    const count = lead + end - start + trail;
    return `${start - lead + Number(count > 0)},${count}`;
  };
  let hunk = `@@ -${range(first.start, last.end)} +${range(first.newStart, last.newEnd)} @@\n`;
  let at = first.start - lead;
  for (const { start, end, newStart, newEnd } of group) {
    hunk += marked(" ", was.slice(at, start)) + marked("-", was.slice(start, end));
    hunk += marked("+", is.slice(newStart, newEnd));
    at = end;
  }
  return hunk + marked(" ", was.slice(at, at + trail));
}

function marked(mark: string, lines: string[]): string {
  const text = lines.length > 0 ? mark + lines.join(mark) : "";
  return text === "" || text.endsWith("\n") ? text : `${text}\n\\ No newline at end of file\n`;
}
