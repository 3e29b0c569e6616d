import { type Logger, pino } from "pino";

export type { Logger };

/** JSON lines on stderr. Log ids and errors, never request bodies: those can hold secrets. */
export function createLogger(name: string, level: string): Logger {
  return pino({ name, level, base: { pid: process.pid } }, process.stderr);
}
