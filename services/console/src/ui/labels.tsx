import type { Commit } from "@belay/protocol/public";
import { type ReactNode, useEffect, useState } from "react";
import { ago } from "../format.ts";

export type Tone = "neutral" | "good" | "bad" | "warning" | "active";

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function useNow(intervalMs: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return now;
}

export function Time({ of }: { of: string }): ReactNode {
  return (
    <time dateTime={of} title={new Date(of).toLocaleString()}>
      {ago(of, useNow(30_000))}
    </time>
  );
}

export const CHANGE_KINDS = ["added", "modified", "deleted"] as const;

export function Counts({ of }: { of: Commit["counts"] }): ReactNode {
  return (
    <span className="counts">
      {CHANGE_KINDS.filter((kind) => of[kind] > 0).map((kind) => (
        <span key={kind} className={kind}>
          {of[kind].toLocaleString("en")} {kind}
        </span>
      ))}
    </span>
  );
}
