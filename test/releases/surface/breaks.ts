import { alternativesOf, type Document, type Shape } from "./shape.ts";

/** Whether a program reads the value, or writes it. */
const FLOWS = ["read", "write"] as const;
type Flow = (typeof FLOWS)[number];
type Tag = { name: string; value: string };

const PARTS = { items: "[]", additionalProperties: ".*", takes: "(takes)", gives: "(gives)" };
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];
const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"];

/**
 * What a program written against `released` relies on, and `today` no longer gives it.
 * What it reads may gain fields and enum values. What it writes may gain optional fields, and accept more.
 */
export function breaksBetween(released: Document, today: Document): string[] {
  const known = new Map<string, string[]>();

  function compare(before: Shape, after: Shape, flow: Flow): string[] {
    if (!before.$ref || !after.$ref) return compareAlternatives(before, after, flow);
    const key = `${before.$ref} ${after.$ref} ${flow}`;
    // A type that holds itself finds the empty list.
    if (!known.has(key)) known.set(key, []).set(key, compareAlternatives(before, after, flow));
    return known.get(key);
  }

  function compareAlternatives(before: Shape, after: Shape, flow: Flow): string[] {
    const [olds, news] = [alternativesOf(before, released), alternativesOf(after, today)];
    const [narrow, wide] = flow === "write" ? [olds, news] : [news, olds];
    if (wide.some(({ type }) => !type)) return [];
    const strays = narrow.filter((one) => !wide.some((other) => fits(one, other)));
    const breaks = strays.map((one) => ` can ${flow === "write" ? "no longer" : "now"} be ${one.type ?? "anything"}`);
    for (const old of olds) {
      const kin = news.filter((each) => fits(old, each) || fits(each, old));
      const tag = tagOf(old, released);
      const heirs = kin.filter((each) => isHeir(old, tag, each, flow));
      const verdicts = heirs.map((heir) => compareOne(old, heir, old.madeByBelay ? "read" : flow));
      const label = olds.length > 1 && tag ? `<${tag.value}>` : "";
      if (heirs.length > 0) breaks.push(...under(label, shortest(verdicts)));
      else if (kin.length > 0) breaks.push(` can no longer be ${JSON.stringify(tag?.value ?? old.const ?? old.type)}`);
    }
    return [...new Set(breaks)];
  }

  /** The same constant, or the same member of a tagged union. */
  function isHeir(old: Shape, tag: Tag | undefined, next: Shape, flow: Flow): boolean {
    if ("const" in next) return "const" in old ? old.const === next.const : flow === "read";
    const field = tag && next.properties?.[tag.name];
    return !field || alternativesOf(field, today).some((each) => !("const" in each) || each.const === tag.value);
  }

  function compareOne(before: Shape, after: Shape, flow: Flow): string[] {
    const breaks = flow === "write" ? tighterBounds(before, after) : [];
    for (const [name, field] of Object.entries(before.properties ?? {})) {
      const [was, is] = [before, after].map(({ required }) => required?.includes(name) ?? false);
      const next = after.properties?.[name];
      breaks.push(...under(`.${name}`, next ? compare(field, next, flow) : [" is gone"]));
      if (next && flow === "read" && was && !is) breaks.push(`.${name} can now be absent`);
      if (next && flow === "write" && is && !was) breaks.push(`.${name} is now required`);
    }
    for (const name of flow === "write" ? (after.required ?? []) : [])
      if (!before.properties?.[name]) breaks.push(`.${name} is new and required`);
    for (const [part, label] of Object.entries(PARTS)) {
      const way = part === "takes" ? FLOWS.find((each) => each !== flow) : flow;
      if (typeof before[part] !== "object") continue;
      breaks.push(
        ...under(label, typeof after[part] === "object" ? compare(before[part], after[part], way) : [" is gone"]),
      );
    }
    if (before.either) breaks.push(...shortest(FLOWS.map((way) => compare(before.either, after.either, way))));
    return breaks;
  }

  return compare(released, today, "read").map((line) => line.slice(1));
}

function fits(one: Shape, other: Shape): boolean {
  return one.type === other.type || (one.type === "integer" && other.type === "number");
}

/** The first field with one possible value, which tells the members of a union apart. */
function tagOf({ properties = {} }: Shape, document: Document): Tag | undefined {
  for (const [name, field] of Object.entries(properties)) {
    const [only, ...others] = alternativesOf(field, document);
    if (others.length === 0 && typeof only?.const === "string") return { name, value: only.const };
  }
}

function tighterBounds(given: Shape, after: Shape): string[] {
  const length = typeof given.const === "string" ? given.const.length : undefined;
  const before = { minLength: length, maxLength: length, ...given };
  return [
    ...UPPER_BOUNDS.filter((bound) => after[bound] < (before[bound] ?? Infinity)),
    ...LOWER_BOUNDS.filter((bound) => after[bound] > (before[bound] ?? -Infinity)),
  ].map((bound) => ` now has a ${bound} of ${after[bound]}`);
}

const under = (path: string, breaks: string[]): string[] => breaks.map((line) => path + line);
const shortest = (lists: string[][]): string[] => lists.toSorted((one, other) => one.length - other.length)[0];
