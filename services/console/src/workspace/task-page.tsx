import { useMutation, useQuery } from "@tanstack/react-query";
import { Hand, Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useNavigate, useParams } from "react-router";
import { belay, useCaller } from "../connection.ts";
import { links } from "../links.ts";
import { live } from "../queries.ts";
import { Button } from "../ui/button.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { MessageBox } from "../ui/message-box.tsx";
import { Body } from "../ui/page.tsx";
import { Failure, Loaded } from "../ui/states.tsx";
import { COLUMNS, type Task, TaskFields, taskOf } from "./board.tsx";
import { nameOf, Said } from "./chat.tsx";
import { useWorkspace } from "./workspace-page.tsx";

export function TaskPage(): ReactNode {
  const { id } = useWorkspace();
  const { taskId = "" } = useParams();
  const { readOnly } = useCaller();
  const query = useQuery({ queryKey: ["task", id, taskId], queryFn: () => belay.team.task(id, taskId), ...live });
  return (
    <Body>
      <Loaded query={query}>
        {(task) => (
          <>
            <h2>{task.title}</h2>
            <Controls workspaceId={id} task={task} />
            <Said author={task.createdBy} createdAt={task.createdAt} text={task.description || "*No description.*"} />
            {task.comments.map((comment) => (
              <Said key={comment.createdAt + comment.text} {...comment} />
            ))}
            {!readOnly && (
              <MessageBox
                draftKey={`${taskId}.comment`}
                label="Comment"
                verb="Comment"
                placeholder="Add a comment"
                send={(comment) => belay.team.updateTask(id, taskId, { comment })}
              />
            )}
          </>
        )}
      </Loaded>
    </Body>
  );
}

function Controls({ workspaceId, task }: { workspaceId: string; task: Task }): ReactNode {
  const { readOnly } = useCaller();
  const navigate = useNavigate();
  const { team } = belay;
  const { id, claimedBy } = task;
  const moving = useMutation({ mutationFn: (status: Task["status"]) => team.updateTask(workspaceId, id, { status }) });
  const claiming = useMutation({
    mutationFn: () =>
      claimedBy ? team.updateTask(workspaceId, id, { release: true }) : team.claimTask(workspaceId, id),
  });
  const remove = async (): Promise<void> => {
    await team.deleteTask(workspaceId, id);
    await navigate(`${links.workspace(workspaceId)}/tasks`);
  };
  return (
    <div className="actions">
      <select
        aria-label="Status"
        value={task.status}
        disabled={readOnly}
        onChange={(event) => moving.mutate(event.target.value as Task["status"])}
      >
        {COLUMNS.map(({ status, label }) => (
          <option key={status} value={status}>
            {label}
          </option>
        ))}
      </select>
      <span className="grow muted">{claimedBy ? `Claimed by ${nameOf(claimedBy)}` : "Not claimed"}</span>
      {!readOnly && (
        <>
          <Button icon={Hand} busy={claiming.isPending} onClick={() => claiming.mutate()}>
            {claimedBy ? "Release" : "Claim"}
          </Button>
          <DialogButton
            label="Edit"
            icon={Pencil}
            title="Edit the task"
            verb="Save"
            act={(form) => team.updateTask(workspaceId, id, taskOf(form))}
          >
            <TaskFields task={task} />
          </DialogButton>
          <DialogButton label="Delete" icon={Trash2} title="Delete this task?" verb="Delete" dangerous act={remove}>
            <p>Its comments go with it.</p>
          </DialogButton>
        </>
      )}
      <Failure error={moving.error ?? claiming.error} />
    </div>
  );
}
