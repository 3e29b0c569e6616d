import { createContext, Script } from "node:vm";

const scope = createContext({ work: undefined });
const call = new Script("work()");

/** The result of synchronous work on users' text, or nothing if it had to be cut short. Only `vm` can stop a regular expression. */
export function withinTime<T>(timeout: number, work: () => T): T | undefined {
  scope.work = work;
  try {
    return call.runInContext(scope, { timeout }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  } finally {
    scope.work = undefined;
  }
}
