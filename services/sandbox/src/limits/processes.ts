import { randomInt } from "node:crypto";
import { readdirSync, readFileSync, statfsSync } from "node:fs";
import { MB, type Usage } from "./limits.ts";

/** What the processes in a sandbox use, read from its own /proc. `init` is its first process, as the host numbers it. */
export function usageOf(init: number): Usage {
  const proc = `/proc/${init}/root/proc`;
  const statuses = unlessEnded(() => readdirSync(proc), [])
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => unlessEnded(() => readFileSync(`${proc}/${pid}/status`, "latin1"), ""))
    .join("");
  const sum = (field: RegExp): number => [...statuses.matchAll(field)].reduce((total, [, n]) => total + Number(n), 0);
  const shm = unlessEnded(() => statfsSync(`/proc/${init}/root/dev/shm`), undefined);
  const shared = Math.max(sum(/^RssShmem:\s*(\d+)/gm) * 1024, shm ? (shm.blocks - shm.bfree) * shm.bsize : 0);
  return { memoryMb: (sum(/^(?:RssAnon|VmSwap):\s*(\d+)/gm) * 1024 + shared) / MB, pids: sum(/^Threads:\s*(\d+)/gm) };
}

/** Enough of this process's processors for a limit of `cpus`, from a random start so that sandboxes spread out. */
export function someProcessors(cpus: number): number[] {
  const list = /^Cpus_allowed_list:\s*(\S+)/m.exec(readFileSync("/proc/self/status", "latin1"))?.[1] ?? "0";
  const all = list.split(",").flatMap((range) => {
    const [first = 0, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
  const start = randomInt(all.length);
  return [...all.slice(start), ...all.slice(0, start)].slice(0, Math.ceil(cpus));
}

function unlessEnded<T>(read: () => T, nothing: T): T {
  try {
    return read();
  } catch {
    return nothing;
  }
}
