import { randomInt } from "node:crypto";
import { limits, treeKey } from "@belay/protocol";
import type { Pace } from "@belay/threads";

/** A power of two, and twice as many as there can be paths. Memory is spent only on the slots that are used. */
const SLOTS = 2 ** Math.ceil(Math.log2(2 * limits.commitPaths));
const SLAB_BYTES = 1024 * 1024;
const LENGTH_BYTES = 2;

/**
 * A map from the paths of one commit to texts of under 64 KiB. It lies outside the heap, where a `Map` and the garbage
 * that V8 allows beside it would take ten times the memory.
 */
export class PathTable {
  /** For each path, in the order they came, where its key and its value are in the slabs. */
  private readonly keys: number[] = [];
  private readonly values: number[] = [];
  /** Open addressing: a slot holds a row's number plus one. */
  private readonly slots = new Uint32Array(SLOTS);
  private readonly seed = randomInt(2 ** 32);
  private readonly slabs: Buffer[] = [];
  private used = SLAB_BYTES;

  get size(): number {
    return this.keys.length;
  }

  get(path: string): string | undefined {
    const taken = this.slots[this.slotOf(path)];
    return taken ? this.read(this.values, taken - 1) : undefined;
  }

  set(path: string, value: string): void {
    const slot = this.slotOf(path);
    this.slots[slot] ||= this.keys.push(this.write(treeKey(path)));
    this.values[(this.slots[slot] as number) - 1] = this.write(value);
  }

  /** Its rows in the order of `treeKey`. */
  async sorted(pace: Pace): Promise<Iterable<[path: string, value: string]>> {
    return this.rows(await pace.sorted([...this.keys.keys()], (row) => this.read(this.keys, row)));
  }

  /** By default in the order they came. */
  *rows(order: Iterable<number> = this.keys.keys()): Generator<[path: string, value: string]> {
    for (const row of order) yield [this.read(this.keys, row).replaceAll("\0", "/"), this.read(this.values, row)];
  }

  private slotOf(path: string): number {
    let hash = this.seed;
    for (let index = 0; index < path.length; index++) {
      hash = Math.imul(hash ^ path.charCodeAt(index), 0x5bd1e995);
      hash ^= hash >>> 15;
    }
    for (let slot = hash & (SLOTS - 1); ; slot = (slot + 1) % SLOTS) {
      const taken = this.slots[slot];
      if (!taken || this.read(this.keys, taken - 1) === treeKey(path)) return slot;
    }
  }

  private write(text: string): number {
    const length = Buffer.byteLength(text);
    if (this.used + LENGTH_BYTES + length > SLAB_BYTES) {
      this.slabs.push(Buffer.allocUnsafe(SLAB_BYTES));
      this.used = 0;
    }
    const [slab, start] = [this.slabs.at(-1) as Buffer, this.used];
    slab.write(text, slab.writeUInt16LE(length, start));
    this.used += LENGTH_BYTES + length;
    return (this.slabs.length - 1) * SLAB_BYTES + start;
  }

  private read(column: number[], row: number): string {
    const place = column[row] as number;
    const [slab, start] = [this.slabs[Math.floor(place / SLAB_BYTES)] as Buffer, (place % SLAB_BYTES) + LENGTH_BYTES];
    return slab.toString("utf8", start, start + slab.readUInt16LE(start - LENGTH_BYTES));
  }
}
