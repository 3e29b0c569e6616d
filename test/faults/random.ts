import { hash } from "node:crypto";

/** The same seed gives the same draws. */
export function seeded(seed) {
  let draws = 0;
  const fraction = () => hash("sha256", `${seed}:${draws++}`, "buffer").readUInt32BE() / 2 ** 32;
  const between = (low, high) => low + Math.floor(fraction() * (high - low + 1));
  return {
    between,
    chance: (probability) => fraction() < probability,
    pick: (items) => items[between(0, items.length - 1)],
    shuffled: (items) =>
      items
        .map((item) => ({ item, rank: fraction() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}
