import { z } from "zod";
import { Author, EntrySummary, FileDiff } from "./commits.ts";
import { Id } from "./values.ts";

/** What the application's validator is asked about, before anything is committed. */
export const ProposedChange = z.object({
  workspaceId: Id,
  tenantId: z.string().nullable(),
  /** Null for the admin. */
  actor: z.string().nullable(),
  author: Author,
  sessionId: Id.nullable(),
  runId: Id.nullable(),
  command: z.string().nullable(),
  message: z.string().nullable(),
  line: z.enum(["head", "draft"]),
  changes: z.array(
    z.object({
      ...FileDiff.pick({ path: true, status: true }).shape,
      before: EntrySummary.nullable(),
      after: EntrySummary.nullable(),
      /** A file's new content. Null if it is binary, or too large to be included. */
      text: z.string().nullable(),
    }),
  ),
});
export type ProposedChange = z.infer<typeof ProposedChange>;

export const Verdict = z.object({
  decision: z.enum(["allow", "reject"]),
  reason: z.string().nullish(),
  reasons: z.array(z.object({ path: z.string().optional(), message: z.string() })).optional(),
});
export type Verdict = z.infer<typeof Verdict>;

/** The public key with which calls to validators are verified, as a JSON Web Key Set. */
export const KeySet = z.object({ keys: z.array(z.record(z.string(), z.string())) });
export type KeySet = z.infer<typeof KeySet>;
