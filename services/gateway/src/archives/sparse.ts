import { Pace } from "@belay/threads";

const BLOCK_BYTES = 512;
const MAX_MAP_BYTES = 16 * 1024 * 1024;
const ZEROS = Buffer.alloc(256 * 1024);

/**
 * The bytes of a file with holes, from GNU's sparse format 1.0, which bsdtar uses unasked. The data begins with a map:
 * a count, then each region's offset and length, a number to a line, padded to a whole block.
 */
export async function* expandSparse(stored: AsyncIterable<Buffer>, size: number): AsyncGenerator<Uint8Array> {
  const iterator = stored[Symbol.asyncIterator]();
  const pace = new Pace();
  let rest: Buffer = Buffer.alloc(0);
  async function* take(length: number): AsyncGenerator<Buffer> {
    if (pace.due) await pace.rest();
    for (let left = length; left > 0; ) {
      const next = rest.length > 0 ? { value: rest } : await iterator.next();
      if (!next.value) throw new Error("a sparse file has less data than its map");
      const piece: Buffer = next.value.subarray(0, left);
      rest = next.value.subarray(piece.length);
      left -= piece.length;
      yield piece;
    }
  }

  const numbers: number[] = [];
  for (let [line, mapBytes] = ["", 0]; numbers.length < 1 + 2 * (numbers[0] ?? 0); mapBytes += BLOCK_BYTES) {
    for await (const piece of take(BLOCK_BYTES)) line += piece.toString("latin1");
    const lines = line.split("\n");
    line = lines.pop() ?? "";
    if (mapBytes > MAX_MAP_BYTES || line.length > BLOCK_BYTES || lines.some((each) => !/^\d{1,15}$/.test(each)))
      throw new Error("a sparse file's map is malformed");
    numbers.push(...lines.map(Number));
  }

  let position = 0;
  for (let index = 1; index < numbers.length; index += 2) {
    const [offset = 0, length = 0] = numbers.slice(index, index + 2);
    if (offset < position || offset + length > size) throw new Error("a sparse file's map is malformed");
    yield* zeros(offset - position);
    yield* take(length);
    position = offset + length;
  }
  yield* zeros(size - position);
  if (rest.length > 0 || !(await iterator.next()).done) throw new Error("a sparse file has more data than its map");
}

function* zeros(length: number): Generator<Buffer> {
  for (let left = length; left > 0; left -= ZEROS.length) yield ZEROS.subarray(0, left);
}
