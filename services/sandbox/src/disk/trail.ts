import { segmentsOf } from "@belay/protocol";
import { codeOf, Handle, type Name } from "./handle.ts";

export function openDirectory(place: Name): Handle {
  const handle = Handle.open(place);
  if (handle.stats.isDirectory()) return handle;
  handle.close();
  throw Object.assign(new Error("a directory was replaced while it was in use"), { code: "ENOTDIR" });
}

/** The open handles from the root down to one directory. Moving to a neighbour reopens only what differs. */
export class Trail {
  private readonly top: Handle;
  private readonly steps: { name: string; handle: Handle }[] = [];

  constructor(root: string) {
    this.top = openDirectory(root).unlock();
  }

  enter(directory: string): Handle {
    const names = segmentsOf(directory);
    const parting = this.steps.findIndex((step, depth) => step.name !== names[depth]);
    if (parting >= 0) this.retreat(parting);
    for (const name of names.slice(this.steps.length))
      this.steps.push({ name, handle: openDirectory(this.here.at(name)).unlock() });
    return this.here;
  }

  reaches(directory: string): boolean {
    try {
      this.enter(directory);
      return true;
    } catch (error) {
      if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return false;
      throw error;
    }
  }

  close(): void {
    this.retreat(0);
    this.top.close();
  }

  private get here(): Handle {
    return this.steps.at(-1)?.handle ?? this.top;
  }

  private retreat(depth: number): void {
    for (const { handle } of this.steps.splice(depth).reverse()) handle.close();
  }
}
