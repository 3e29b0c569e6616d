import type { Transform } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ByteSource } from "@belay/content";

/**
 * The output of `transform`, which throws to its reader whatever goes wrong. `pipeline` and `compose` stop listening once
 * the input has been written, and zlib reports a truncated stream only after that, which would end the process.
 */
export function through(source: ByteSource, transform: Transform): AsyncIterable<Buffer> {
  transform.on("error", () => {});
  pipeline(source, transform).catch((error: Error) => transform.destroy(error));
  return transform;
}
