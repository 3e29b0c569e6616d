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
import { type App, type Layers, SessionParams as params, WorkspaceParams } from "../app.ts";
import { DiffFormat, sendDiff } from "./history.ts";

const config = { audience: "session" } as const;

export function draftRoutes(app: App, { store }: Layers): void {
  app.get(
    "/v1/workspaces/:workspaceId/drafts",
    {
      config: { audience: "actor" },
      schema: {
        summary: "List drafts, those with changes to review",
        params: WorkspaceParams,
        querystring: PageRequest,
        response: { 200: pageOf(DraftSummary) },
      },
    },
    (request) => store.listDrafts({ ...request.params, ...request.query, actor: request.caller.actor }),
  );

  app.get(
    "/v1/sessions/:sessionId/diff",
    {
      config,
      schema: {
        summary: "Review a draft",
        description: "The answer's `to` is the commit to merge.",
        params,
        querystring: DiffQuery.omit({ from: true, to: true }).extend({ format: DiffFormat }),
        produces: ["text/x-diff"],
        response: { 200: Diff },
      },
    },
    async (request, reply) => {
      const { actor } = request.caller;
      const draft = await store.getDraft({ ...request.params, actor });
      return sendDiff(store, reply, { ...draft, ...request.query, actor, withoutGit: true });
    },
  );

  app.post(
    "/v1/sessions/:sessionId/merge",
    {
      // A token that is narrowed to a draft must not be able to approve it.
      config: { audience: "actor" },
      schema: {
        summary: "Merge a draft, up to the commit that was reviewed",
        params,
        body: MergeRequest,
        response: { 200: Commit },
      },
    },
    (request) => store.mergeDraft({ ...request.params, ...request.body, actor: request.caller.actor }),
  );

  app.post(
    "/v1/sessions/:sessionId/update",
    { config, schema: { summary: "Update a draft, from the head", params, response: { 200: UpdatedDraft } } },
    (request) => store.updateDraft({ ...request.params, actor: request.caller.actor }),
  );

  app.post(
    "/v1/sessions/:sessionId/revert",
    {
      config,
      schema: { summary: "Revert a run, and nothing else", params, body: RevertRequest, response: { 200: Commit } },
    },
    (request) => store.revertRun({ ...request.params, ...request.body, actor: request.caller.actor }),
  );
}
