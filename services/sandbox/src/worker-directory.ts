import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { removeTree } from "./disk/handle.ts";
import { isAbandoned, listenIn } from "./sockets.ts";

const SIGN = ".alive";

/**
 * A worker's directory, under a root that other workers may share. Beside it is a socket that the worker listens on,
 * which tells the living from the dead even across containers.
 */
export class WorkerDirectory {
  readonly path: string;
  private readonly root: string;
  private readonly sign = createServer((caller) => caller.destroy());

  constructor(
    root: string,
    private readonly worker: string,
  ) {
    this.root = resolve(root);
    this.path = join(this.root, worker);
  }

  async claim(): Promise<void> {
    if (this.sign.listening) return;
    mkdirSync(this.root, { recursive: true, mode: 0o700 });
    await listenIn(this.sign, this.root, this.worker + SIGN);
    mkdirSync(this.path, { mode: 0o700 });
  }

  /** Removes the directories of dead workers, once `endProcesses` has dealt with what may still write there. */
  async removeOrphans(endProcesses: (workers: string[]) => Promise<void>): Promise<void> {
    const signs = readdirSync(this.root).filter((name) => name.endsWith(SIGN));
    const dead: string[] = [];
    for (const worker of signs.map((name) => name.slice(0, -SIGN.length)).filter(Boolean))
      if (existsSync(join(this.root, worker)) && (await isAbandoned(this.root, worker + SIGN))) dead.push(worker);
    await endProcesses(dead);
    for (const name of dead.flatMap((worker) => [worker, worker + SIGN])) await removeTree(join(this.root, name));
  }

  async release(): Promise<void> {
    await removeTree(this.path);
    this.sign.close();
  }
}
