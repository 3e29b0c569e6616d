import type { Readable } from "node:stream";
import { ContentWriter } from "@belay/bus";
import { BelayError, type Edit, messageOf, Path, type Store, validate } from "@belay/protocol";
import { extract } from "tar-stream";

/** Stores the content of a tar, and returns the edits that put it in place. */
export async function importTar(store: Store, body: Readable): Promise<Edit[]> {
  const writer = new ContentWriter(store);
  const edits: Edit[] = [];
  const entries = extract();
  body.on("error", (error) => entries.destroy(error)).pipe(entries);
  try {
    for await (const stream of entries) {
      const { name, type, linkname, mode = 0o644 } = stream.header;
      const path = validate(Path, `/${name}`, `the archive's entry ${name}`);
      if (type === "file")
        edits.push({
          path,
          entry: { kind: "file", mode: mode & 0o7777, ...(await writer.write(stream as AsyncIterable<Buffer>)) },
        });
      else if (type === "symlink" && linkname) edits.push({ path, entry: { kind: "symlink", target: linkname } });
      else if (type !== "directory")
        throw new BelayError("invalid_request", `the archive's entry ${name} is a ${type}`);
      else if (path !== "/") edits.push({ path, entry: { kind: "directory", mode: mode & 0o7777 } });
      stream.resume();
    }
  } catch (error) {
    throw error instanceof BelayError
      ? error
      : new BelayError("invalid_request", `the archive cannot be read: ${messageOf(error)}`);
  }
  await writer.flush();
  return edits;
}
