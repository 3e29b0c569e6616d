import { z } from "zod";
import { Post, Task, Teammate } from "../team.ts";
import { Id } from "../values.ts";
import { event } from "./definition.ts";

const OfMemory = z.object({ memoryId: Id });
const OfTask = z.object({ task: Task, by: Teammate });

// The `exec` channel is shown to the event's actor alone, as a memory is. Its text stays out of the log, to be forgettable.
export const teamEvents = {
  "memory.saved": event("exec", "A fact was added to an actor's memory.", OfMemory),
  "memory.forgotten": event("exec", "A fact was erased from an actor's memory.", OfMemory),
  "task.created": event("workspace", "A task was put on the board.", OfTask),
  "task.claimed": event("workspace", "An agent or a person took a task.", OfTask),
  "task.updated": event(
    "workspace",
    "A task was changed, released or commented on.",
    OfTask.extend({ comment: z.string().optional() }),
  ),
  "task.deleted": event("workspace", "A task was taken off the board.", z.object({ taskId: Id, by: Teammate })),
  "chat.posted": event("workspace", "An agent or a person wrote in the team chat.", z.object({ post: Post })),
  "chat.read": event(
    "run",
    "The agent was shown the team chat's new posts, up to this number, in these words.",
    z.object({ number: z.number(), text: z.string() }),
  ),
};
