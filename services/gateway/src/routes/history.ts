import { Commit, CommitQuery, Diff, DiffQuery, Id, pageOf } from "@belay/protocol";
import { type App, type Layers, WorkspaceParams as params } from "../app.ts";

const config = { audience: "actor" } as const;

export function historyRoutes(app: App, { store }: Layers): void {
  app.get(
    "/v1/workspaces/:workspaceId/commits",
    {
      config,
      schema: {
        summary: "The history, newest first",
        params,
        querystring: CommitQuery,
        response: { 200: pageOf(Commit) },
      },
    },
    (request) => store.listCommits({ ...request.params, ...request.query, actor: request.caller.actor }),
  );

  app.get(
    "/v1/workspaces/:workspaceId/commits/:commit",
    { config, schema: { summary: "Get a commit", params: params.extend({ commit: Id }), response: { 200: Commit } } },
    (request) => store.getCommit({ ...request.params, actor: request.caller.actor }),
  );

  app.get(
    "/v1/workspaces/:workspaceId/diff",
    { config, schema: { summary: "Compare two commits", params, querystring: DiffQuery, response: { 200: Diff } } },
    (request) => store.diff({ ...request.params, ...request.query, actor: request.caller.actor }),
  );
}
