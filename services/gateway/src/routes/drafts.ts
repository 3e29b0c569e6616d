import {
  Commit,
  Diff,
  DiffQuery,
  DraftSummary,
  MergeRequest,
  PageRequest,
  pageOf,
  RevertRequest,
  UpdatedDraft,
} from "@belay/protocol";
import { type App, SessionParams as params, WorkspaceParams } from "../http/app.ts";
import { forward } from "../http/forward.ts";
import { DiffFormat, sendDiff } from "./history.ts";

export function draftRoutes(app: App): void {
  app.get(
    "/v1/workspaces/:workspaceId/drafts",
    forward("listDrafts", {
      summary: "List drafts, those with changes to review",
      params: WorkspaceParams,
      querystring: PageRequest,
      response: { 200: pageOf(DraftSummary) },
    }),
  );

  app.get(
    "/v1/sessions/:sessionId/diff",
    {
      config: { action: "reviewDraft" },
      schema: {
        summary: "Review a draft",
        description: "The answer's `to` is the commit to merge.",
        params,
        querystring: DiffQuery.omit({ from: true, to: true }).extend({ format: DiffFormat }),
        produces: ["text/x-diff"],
        response: { 200: Diff },
      },
    },
    async ({ api, params, query }, reply) => sendDiff(reply, await api.reviewDraft({ ...params, ...query })),
  );

  app.post(
    "/v1/sessions/:sessionId/merge",
    forward("mergeDraft", {
      summary: "Merge a draft, up to the commit that was reviewed",
      params,
      body: MergeRequest,
      response: { 200: Commit },
    }),
  );

  app.post(
    "/v1/sessions/:sessionId/update",
    forward("updateDraft", { summary: "Update a draft, from the head", params, response: { 200: UpdatedDraft } }),
  );

  app.post(
    "/v1/sessions/:sessionId/revert",
    forward("revertRun", {
      summary: "Revert a run, and nothing else",
      params,
      body: RevertRequest,
      response: { 200: Commit },
    }),
  );
}
