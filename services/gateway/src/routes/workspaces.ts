import { NewWorkspace, Permissions, pageOf, TenantQuery, Workspace, WorkspaceMergePatch } from "@belay/protocol";
import { z } from "zod";
import { type App, WorkspaceParams as params, patching } from "../http/app.ts";
import { forward } from "../http/forward.ts";

export function workspaceRoutes(app: App): void {
  app.post(
    "/v1/workspaces",
    forward("createWorkspace", { summary: "Create a workspace", body: NewWorkspace, response: { 201: Workspace } }),
  );

  app.get(
    "/v1/workspaces",
    forward("listWorkspaces", {
      summary: "List workspaces",
      querystring: TenantQuery,
      response: { 200: pageOf(Workspace) },
    }),
  );

  app.get(
    "/v1/workspaces/:workspaceId",
    forward("getWorkspace", { summary: "Get a workspace", params, response: { 200: Workspace } }),
  );

  app.patch(
    "/v1/workspaces/:workspaceId",
    forward(
      "updateWorkspace",
      {
        summary: "Rename a workspace, or change its settings",
        params,
        description:
          "As a merge patch, it changes only the values that it names, and null removes one. As plain JSON, each key of `settings` that is given replaces the stored one whole.",
        consumes: patching.consumes,
        body: WorkspaceMergePatch,
        response: { 200: Workspace },
      },
      { more: patching.more },
    ),
  );

  app.put(
    "/v1/workspaces/:workspaceId/permissions",
    forward("setPermissions", {
      summary: "Replace the grants",
      params,
      body: z.strictObject({ permissions: Permissions }),
      response: { 200: Workspace },
    }),
  );

  app.delete("/v1/workspaces/:workspaceId", forward("deleteWorkspace", { summary: "Erase a workspace", params }));
}
