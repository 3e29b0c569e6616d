import { Id, NewTask, newId, pageOf, Task, TaskDetail, TaskPatch, TaskQuery } from "@belay/protocol";
import { type App, type Layers, WorkspaceParams } from "../../app.ts";
import { idFor } from "../../idempotency.ts";

const config = { audience: "actor" } as const;
const TaskParams = WorkspaceParams.extend({ taskId: Id });

export function taskRoutes(app: App, { store }: Layers): void {
  app.post(
    "/v1/workspaces/:workspaceId/tasks",
    {
      config,
      schema: { summary: "Put a task on the board", params: WorkspaceParams, body: NewTask, response: { 201: Task } },
    },
    async (request, reply) => {
      const effect = { ...request.params, actor: request.caller.actor, effectId: idFor(request, "fx") };
      return reply.status(201).send(await store.createTask({ ...effect, ...request.body }));
    },
  );

  app.get(
    "/v1/workspaces/:workspaceId/tasks",
    {
      config,
      schema: {
        summary: "List tasks, oldest first",
        params: WorkspaceParams,
        querystring: TaskQuery,
        response: { 200: pageOf(Task) },
      },
    },
    ({ params, query, caller }) => store.listTasks({ ...params, ...query, actor: caller.actor }),
  );

  app.get(
    "/v1/workspaces/:workspaceId/tasks/:taskId",
    { config, schema: { summary: "Get a task and its comments", params: TaskParams, response: { 200: TaskDetail } } },
    ({ params, caller }) => store.getTask({ ...params, actor: caller.actor }),
  );

  app.post(
    "/v1/workspaces/:workspaceId/tasks/:taskId/claim",
    { config, schema: { summary: "Take a task that no one holds", params: TaskParams, response: { 200: Task } } },
    ({ params, caller }) => store.claimTask({ ...params, actor: caller.actor, effectId: newId("fx") }),
  );

  app.patch(
    "/v1/workspaces/:workspaceId/tasks/:taskId",
    {
      config,
      schema: {
        summary: "Change, release or comment on a task",
        params: TaskParams,
        body: TaskPatch,
        response: { 200: Task },
      },
    },
    ({ params, body, caller }) => store.updateTask({ ...params, ...body, actor: caller.actor, effectId: newId("fx") }),
  );

  app.delete(
    "/v1/workspaces/:workspaceId/tasks/:taskId",
    { config, schema: { summary: "Take a task off the board", params: TaskParams } },
    async ({ params, caller }, reply) => {
      await store.deleteTask({ ...params, actor: caller.actor });
      return reply.status(204).send();
    },
  );
}
