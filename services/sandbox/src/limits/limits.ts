export interface Limits {
  memoryMb: number;
  /** Processes and threads. */
  pids: number;
  /** /workspace, /tmp and the home directory together. */
  diskMb: number;
  /** Without it, sandboxes share the processors evenly. */
  cpus?: number;
}

export type Usage = Pick<Limits, "memoryMb" | "pids">;

export const DEFAULT_LIMITS: Limits = { memoryMb: 4096, pids: 1024, diskMb: 10_240 };
export const MB = 1024 * 1024;
/** A limit on CPU is a quota of running time in each period of this many microseconds. */
export const CPU_PERIOD = 100_000;

/** A limit as a notice names it, with the setting that raises it. */
export function nameLimit(limits: Limits, limit: keyof Limits): string {
  const names = {
    memoryMb: `memory limit of ${limits.memoryMb} MB`,
    pids: `limit of ${limits.pids} processes and threads`,
    diskMb: `disk limit of ${limits.diskMb} MB`,
    cpus: `CPU limit of ${limits.cpus}`,
  };
  return `${names[limit]} (settings.sandbox.${limit})`;
}
