import { withinTime } from "./time-limit.ts";

export interface Job {
  module: string;
  name: string;
  args: unknown[];
  limitMs: number;
}

/** The time that a job waits for a thread, and takes to load, is not held against it. */
export default async function runJob({ module, name, args, limitMs }: Job): Promise<unknown> {
  const work: (...args: unknown[]) => unknown = (await import(module))[name];
  return withinTime(limitMs, () => work(...args));
}
