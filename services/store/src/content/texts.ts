import { isUtf8 } from "node:buffer";
import { type ObjectSource, readContents } from "@belay/content";
import type { Entry, FileEntry } from "@belay/protocol";

/** A larger file is not compared, merged or shown to a validator line by line. */
export const MAX_TEXT_BYTES = 1024 * 1024;

export function isSmallFile(entry: Entry | null): entry is FileEntry {
  return entry?.kind === "file" && entry.size <= MAX_TEXT_BYTES;
}

/** The text of each entry that is a small UTF-8 file, by its blob. */
export async function readTexts(objects: ObjectSource, entries: (Entry | null)[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for await (const { item, bytes } of readContents(objects, entries.filter(isSmallFile), (file) => file)) {
    const chunks: Uint8Array[] = [];
    for await (const chunk of bytes) chunks.push(chunk);
    const content = Buffer.concat(chunks);
    if (isUtf8(content) && !content.includes(0)) texts.set(item.blob, content.toString());
  }
  return texts;
}
