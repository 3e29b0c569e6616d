import { BelayError, type Task, type TaskPatch, type Teammate, teamLimits, teammateName } from "@belay/protocol";

/** Two sessions of one actor are two teammates, and so are a person and that person's agent. */
function holds(teammate: Teammate, { claimedBy }: Task): boolean {
  return claimedBy !== null && claimedBy.actor === teammate.actor && claimedBy.sessionId === teammate.sessionId;
}

/** The task once `by` has claimed it, or `conflict`. */
export function claimed(task: Task, by: Teammate): Task {
  if (task.status === "done" || task.status === "cancelled")
    throw new BelayError("conflict", `task ${task.id} is ${task.status}; take another`);
  if (task.claimedBy && !holds(by, task))
    throw new BelayError("conflict", `task ${task.id} is claimed by ${teammateName(task.claimedBy)}; take another`);
  return { ...task, status: "in_progress", claimedBy: by };
}

/**
 * The task after a patch. Anyone may comment and a person may change any task, but an agent keeps off what another holds.
 * A task in `todo` never has a holder, and one in progress always has.
 */
export function patched(task: Task, by: Teammate, { comment, release, ...fields }: TaskPatch): Task {
  const changes = release || Object.values(fields).some((value) => value !== undefined);
  if (!changes && !comment) throw new BelayError("invalid_request", "give a status, a comment or release");
  if (release && fields.status === "in_progress")
    throw new BelayError("invalid_request", "a task that is released cannot be in_progress; leave the status out");
  if (changes && by.sessionId && task.claimedBy && !holds(by, task))
    throw new BelayError(
      "conflict",
      `task ${task.id} is claimed by ${teammateName(task.claimedBy)}; you can only comment`,
    );
  if (comment && task.commentCount >= teamLimits.commentsPerTask)
    throw new BelayError("too_large", `task ${task.id} has ${task.commentCount} comments, which is the limit`);

  const { title = task.title, description = task.description } = fields;
  const status = fields.status ?? (release && task.status === "in_progress" ? "todo" : task.status);
  const holder = status === "in_progress" ? (task.claimedBy ?? by) : task.claimedBy;
  const claimedBy = release || status === "todo" ? null : holder;
  return { ...task, title, description, status, claimedBy, commentCount: task.commentCount + (comment ? 1 : 0) };
}
