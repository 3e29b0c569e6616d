import type { ContentWriter, ObjectSource } from "@belay/content";
import type { Entry, FileEntry } from "@belay/protocol";
import { diff3Merge } from "node-diff3";
import { readTexts } from "./texts.ts";
import { withinTime } from "./time-limit.ts";

const MERGE_TIMEOUT_MS = 2000;

type Sides<T> = Record<"base" | "draft" | "head", T>;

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
  const merged = withinTime(MERGE_TIMEOUT_MS, () => mergeTexts({ base: common ?? "", draft: ours, head: theirs }));
  if (!merged) return undefined;
  return { entry: { kind: "file", mode, ...(await writer.write([Buffer.from(merged.text)])) }, clean: merged.clean };
}

function mergeTexts({ base, draft, head }: Sides<string>): { text: string; clean: boolean } {
  const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const newline = draft.includes("\r\n") ? "\r\n" : "\n";
  const block = (lines: string[]): string => lines.join("") + (lines.at(-1)?.endsWith("\n") === false ? newline : "");
  const regions = diff3Merge(linesOf(draft), linesOf(base), linesOf(head));
  const parts = regions.map(({ ok = [], conflict }) =>
    conflict
      ? `<<<<<<< draft${newline}${block(conflict.a)}=======${newline}${block(conflict.b)}>>>>>>> head${newline}`
      : ok.join(""),
  );
  return { text: parts.join(""), clean: regions.every(({ conflict }) => !conflict) };
}
