interface Scope<T> {
  /** The path with a final slash, so that all below it follow it in sort order. */
  key: string;
  value: T;
  above?: Scope<T>;
}

const keyOf = (path: string): string => (path === "/" ? path : `${path}/`);

/** Values by path. A question costs one binary search, however many paths there are and however deep they lie. */
export class PathIndex<T> {
  private readonly scopes: Scope<T>[];

  /** Of two entries for one path, the later wins. */
  constructor(entries: Iterable<readonly [path: string, value: T]>) {
    this.scopes = Array.from(entries, ([path, value]) => ({ key: keyOf(path), value }));
    this.scopes.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
    for (const [index, scope] of this.scopes.entries()) scope.above = enclosing(this.scopes[index - 1], scope.key);
  }

  static of(paths: string[]): PathIndex<true> {
    return new PathIndex(paths.map((path) => [path, true]));
  }

  /** The value of `path`, or else of the nearest directory above it that has one. */
  nearest(path: string): T | undefined {
    const key = keyOf(path);
    return enclosing(this.scopes[this.countUpTo(key) - 1], key)?.value;
  }

  /** Whether `directory`, or any path below it, has a value. */
  hasWithin(directory: string): boolean {
    const key = keyOf(directory);
    const count = this.countUpTo(key);
    return this.scopes[count - 1]?.key === key || this.scopes[count]?.key.slice(0, key.length) === key;
  }

  private countUpTo(key: string): number {
    let [low, high] = [0, this.scopes.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.scopes[middle] as Scope<T>).key <= key) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** Every scope that holds `key` also holds the last one that sorts before it. */
function enclosing<T>(previous: Scope<T> | undefined, key: string): Scope<T> | undefined {
  if (!previous || key.slice(0, previous.key.length) === previous.key) return previous;
  let shared = 0;
  while (shared < key.length && previous.key.charCodeAt(shared) === key.charCodeAt(shared)) shared++;
  let scope = previous.above;
  while (scope && scope.key.length > shared) scope = scope.above;
  return scope;
}
