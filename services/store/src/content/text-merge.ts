import type { ContentWriter, ObjectSource } from "@belay/content";
import { mergeTexts, type Sides } from "@belay/lines";
import type { Entry, FileEntry } from "@belay/protocol";
import { readTexts } from "./texts.ts";

/** Both sides' changes to a file in one, with conflict markers unless it is `clean`. Nothing if that cannot be done. */
export async function mergeFiles(
  objects: ObjectSource,
  writer: ContentWriter,
  { base, draft, head }: Sides<Entry | null>,
): Promise<{ entry: FileEntry; clean: boolean } | undefined> {
  if (draft?.kind !== "file" || head?.kind !== "file") return undefined;
  const original = base?.kind === "file" ? base : undefined;
  const mode = draft.mode === original?.mode ? head.mode : draft.mode;
  if (draft.blob === original?.blob) return { entry: { ...head, mode }, clean: true };
  if (head.blob === original?.blob || head.blob === draft.blob) return { entry: { ...draft, mode }, clean: true };

  const texts = await readTexts(objects, [base, draft, head]);
  const [ours, theirs, common] = [texts.get(draft.blob), texts.get(head.blob), original && texts.get(original.blob)];
  if (ours === undefined || theirs === undefined) return undefined;
  const merged = await mergeTexts({ base: common ?? "", draft: ours, head: theirs });
  if (!merged) return undefined;
  return { entry: { kind: "file", mode, ...(await writer.write([Buffer.from(merged.text)])) }, clean: merged.clean };
}
