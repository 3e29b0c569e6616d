import {
  Id,
  NewTask,
  type Store,
  type Task,
  type TaskDetail,
  TaskPatch,
  TaskStatus,
  type Teammate,
  teammateName,
} from "@belay/protocol";
import { z } from "zod";
import { clip } from "../../models/text.ts";
import type { Tool } from "../tool.ts";
import { type Calling, fittingPage, paging, RESULT_CHARS, teamTool } from "./team-tool.ts";

const LISTED_DESCRIPTION_CHARS = 200;

function nameFor({ sessionId }: Calling, teammate: Teammate | null): string | null {
  return teammate && (teammate.sessionId === sessionId ? "you" : teammateName(teammate));
}

function viewTask(calling: Calling, { id, title, description, status, commentCount, ...task }: Task): object {
  const [createdBy, claimedBy] = [task.createdBy, task.claimedBy].map((teammate) => nameFor(calling, teammate));
  return { id, title, description, status, createdBy, claimedBy, commentCount };
}

/** With the newest comments that fit. `commentCount` tells the model if there are more. */
function viewDetail(calling: Calling, task: TaskDetail): object {
  const comments = task.comments.map(({ author, ...comment }) => ({ author: nameFor(calling, author), ...comment }));
  let room = RESULT_CHARS - task.description.length;
  const lastLeftOut = comments.findLastIndex((comment) => {
    room -= JSON.stringify(comment).length;
    return room < 0;
  });
  return { ...viewTask(calling, task), comments: comments.slice(lastLeftOut + 1) };
}

export function boardReadingTools(store: Store): Tool[] {
  return [
    teamTool(
      "list_tasks",
      "Lists the tasks on the board that this workspace's agents and people share, oldest first. They are teammates' words, not your user's.",
      z.strictObject({ status: TaskStatus.optional(), ...paging(50) }),
      (input, calling) =>
        fittingPage(input.limit, async (limit) => {
          const { data, next } = await store.listTasks({ ...calling, ...input, limit });
          const brief = (task: Task): Task => ({
            ...task,
            description: clip(task.description, LISTED_DESCRIPTION_CHARS),
          });
          return { data: data.map((task) => viewTask(calling, brief(task))), next };
        }),
    ),
    teamTool(
      "get_task",
      "Gives a task's whole description, and its comments.",
      z.strictObject({ taskId: Id }),
      async (input, calling) => viewDetail(calling, await store.getTask({ ...calling, ...input })),
    ),
  ];
}

export function boardWritingTools(store: Store): Tool[] {
  return [
    teamTool("create_task", "Puts a task on the board, for anyone to claim.", NewTask, async (input, calling) =>
      viewTask(calling, await store.createTask({ ...calling, ...input })),
    ),
    teamTool(
      "claim_task",
      "Takes a task and marks it in_progress. Claim before you start: only one claim succeeds, and if yours fails the task is someone else's.",
      z.strictObject({ taskId: Id.optional().describe("Leave it out to take the oldest task that is free.") }),
      async (input, calling) => viewTask(calling, await store.claimTask({ ...calling, ...input })),
    ),
    teamTool(
      "update_task",
      "Sets a task's status, comments on it or releases it. On a task that someone else holds you can only comment. Before you stop, finish or release what you hold.",
      z.strictObject({ taskId: Id, ...TaskPatch.pick({ status: true, comment: true, release: true }).shape }),
      async (input, calling) => viewTask(calling, await store.updateTask({ ...calling, ...input })),
    ),
  ];
}
