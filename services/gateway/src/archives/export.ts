import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type ObjectSource, readContents } from "@belay/bus";
import type { Change } from "@belay/protocol";
import { pack } from "tar-stream";

/** A tar of the entries that `changes` add. Content is fetched only as fast as the reader takes it. */
export function exportTar(objects: ObjectSource, changes: Change[]): Readable {
  const tar = pack();
  const fill = async (): Promise<void> => {
    for await (const { item, bytes } of readContents(objects, changes, ({ after }) =>
      after?.kind === "file" ? after : undefined,
    )) {
      const { path, after: entry } = item;
      const name = path.slice(1);
      if (entry?.kind === "file") await pipeline(bytes, tar.entry({ name, mode: entry.mode, size: entry.size }));
      else if (entry?.kind === "symlink") tar.entry({ name, type: "symlink", linkname: entry.target });
      else if (entry) tar.entry({ name: `${name}/`, type: "directory", mode: entry.mode });
    }
    tar.finalize();
  };
  fill().catch((error: Error) => tar.destroy(error));
  return Readable.from(tar, { objectMode: false });
}
