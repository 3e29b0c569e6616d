import {
  Commit,
  CommitQuery,
  Diff,
  DiffQuery,
  ForkRequest,
  Id,
  KeySet,
  pageOf,
  RestoreRequest,
  type Store,
  Workspace,
} from "@belay/protocol";
import type { FastifyReply } from "fastify";
import { z } from "zod";
import { type App, type Layers, WorkspaceParams as params } from "../app.ts";
import { exportPatch } from "../archives/patch.ts";
import { fileHeaders } from "../downloads.ts";

const config = { audience: "actor" } as const;

export const DiffFormat = z
  .enum(["json", "patch"])
  .default("json")
  .describe("With `patch`, the answer is every change as one patch for `git apply`.");

export async function sendDiff(
  store: Store,
  reply: FastifyReply,
  { format, ...request }: Parameters<Store["diff"]>[0] & { format: z.output<typeof DiffFormat> },
): Promise<Diff> {
  if (format === "json") return store.diff(request);
  const { to, changes } = await store.listChanges({ ...request, withoutGit: true });
  reply.headers({ ...fileHeaders(`${to}.patch`, true), "belay-commit": to });
  return reply.type("text/x-diff").send(exportPatch(store, changes));
}

export function historyRoutes(app: App, { store }: Layers): void {
  app.get(
    "/v1/workspaces/:workspaceId/commits",
    {
      config,
      schema: {
        summary: "List commits, newest first",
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
    {
      config,
      schema: {
        summary: "Compare two commits",
        params,
        querystring: DiffQuery.extend({ format: DiffFormat }),
        produces: ["text/x-diff"],
        response: { 200: Diff },
      },
    },
    (request, reply) => sendDiff(store, reply, { ...request.params, ...request.query, actor: request.caller.actor }),
  );

  app.post(
    "/v1/workspaces/:workspaceId/restore",
    {
      config,
      schema: { summary: "Restore a commit, as a new one", params, body: RestoreRequest, response: { 200: Commit } },
    },
    (request) => store.restore({ ...request.params, ...request.body, actor: request.caller.actor }),
  );

  app.post(
    "/v1/workspaces/:workspaceId/fork",
    { config, schema: { summary: "Fork a workspace", params, body: ForkRequest, response: { 201: Workspace } } },
    async (request, reply) =>
      reply
        .status(201)
        .send(await store.forkWorkspace({ ...request.params, ...request.body, actor: request.caller.actor })),
  );

  app.get(
    "/.well-known/jwks.json",
    {
      config: { audience: "anyone" },
      schema: { summary: "Get the validator keys, which verify calls to validators", response: { 200: KeySet } },
    },
    () => store.getValidatorKeys({}),
  );
}
