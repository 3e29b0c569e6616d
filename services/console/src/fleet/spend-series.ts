const HOUR_MS = 3_600_000;
/** Past this many, the cheapest models are drawn as one. */
const MAX_SERIES = 5;

export interface Range {
  interval: "hour" | "day";
  intervals: number;
}

export interface SpendRow {
  time: string | null;
  key: string | null;
  costUsd: number;
}

export interface Series {
  /** Dearest first. */
  models: { name: string; costUsd: number }[];
  /** One for every interval, the empty ones too. `costs` is in the order of `models`. */
  bars: { time: number; costs: number[] }[];
}

/** The start of each interval up to `now`, in UTC as spend is kept. */
export function startsOf({ interval, intervals }: Range, now: number): number[] {
  const step = interval === "hour" ? HOUR_MS : 24 * HOUR_MS;
  return Array.from({ length: intervals }, (_, index) => (Math.floor(now / step) - intervals + 1 + index) * step);
}

export function seriesOf(rows: SpendRow[], starts: number[]): Series {
  const sum = (some: SpendRow[]): number => some.reduce((total, { costUsd }) => total + costUsd, 0);
  const groups = [...new Set(rows.map(({ key }) => key))]
    .map((key) => ({ name: key ?? "unknown", rows: rows.filter((row) => row.key === key) }))
    .sort((a, b) => sum(b.rows) - sum(a.rows));
  if (groups.length > MAX_SERIES)
    groups.push({ name: "other models", rows: groups.splice(MAX_SERIES - 1).flatMap((group) => group.rows) });
  return {
    models: groups.map((group) => ({ name: group.name, costUsd: sum(group.rows) })),
    bars: starts.map((time) => ({
      time,
      costs: groups.map((group) => sum(group.rows.filter((row) => Date.parse(row.time ?? "") === time))),
    })),
  };
}
