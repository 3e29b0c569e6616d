import { NewWorkspace, Permissions, pageOf, Workspace, WorkspacePatch, WorkspaceQuery } from "@belay/protocol";
import { z } from "zod";
import { type App, type Layers, WorkspaceParams as params } from "../app.ts";

export function workspaceRoutes(app: App, { store }: Layers): void {
  app.post(
    "/v1/workspaces",
    { schema: { summary: "Create a workspace", body: NewWorkspace, response: { 201: Workspace } } },
    async (request, reply) => reply.status(201).send(await store.createWorkspace(request.body)),
  );

  app.get(
    "/v1/workspaces",
    {
      config: { audience: "actor" },
      schema: { summary: "List workspaces", querystring: WorkspaceQuery, response: { 200: pageOf(Workspace) } },
    },
    ({ query, caller }) => store.listWorkspaces({ ...query, actor: caller.actor }),
  );

  app.get(
    "/v1/workspaces/:workspaceId",
    { config: { audience: "actor" }, schema: { summary: "Get a workspace", params, response: { 200: Workspace } } },
    (request) => store.getWorkspace({ ...request.params, actor: request.caller.actor }),
  );

  app.patch(
    "/v1/workspaces/:workspaceId",
    {
      schema: {
        summary: "Rename a workspace, or change its settings",
        params,
        body: WorkspacePatch,
        response: { 200: Workspace },
      },
    },
    (request) => store.updateWorkspace({ ...request.params, ...request.body }),
  );

  app.put(
    "/v1/workspaces/:workspaceId/permissions",
    {
      schema: {
        summary: "Replace the grants",
        params,
        body: z.strictObject({ permissions: Permissions }),
        response: { 200: Workspace },
      },
    },
    (request) => store.setPermissions({ ...request.params, ...request.body }),
  );

  app.delete(
    "/v1/workspaces/:workspaceId",
    { schema: { summary: "Erase a workspace", params } },
    async (request, reply) => {
      await store.deleteWorkspace(request.params);
      return reply.status(204).send();
    },
  );
}
