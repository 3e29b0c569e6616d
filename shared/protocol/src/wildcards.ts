import { Needle } from "./needle.ts";

/** Compiles a pattern in which `*` stands for any text. It never backtracks: each part is looked for once. */
export function wildcard(pattern: string): (subject: string) => boolean {
  const [first = "", ...parts] = pattern.split(/\*+/);
  const last = parts.pop();
  if (last === undefined) return (subject) => subject === first;
  const needles = parts.map((part) => new Needle(part));
  return (subject) => {
    if (!subject.startsWith(first)) return false;
    let position = first.length;
    for (const needle of needles) {
      position = needle.indexIn(subject, position);
      if (position < 0) return false;
      position += needle.text.length;
    }
    return subject.length - last.length >= position && subject.endsWith(last);
  };
}
