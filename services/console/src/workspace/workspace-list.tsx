import type { Workspace } from "@belay/protocol/public";
import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { FolderGit2, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { belay, useCaller } from "../connection.ts";
import { links } from "../links.ts";
import { live, usePages } from "../queries.ts";
import { LinkButton } from "../ui/button.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Input } from "../ui/form.tsx";
import { textOf } from "../ui/form-values.ts";
import { Badge, Time } from "../ui/labels.tsx";
import { Body, Header } from "../ui/page.tsx";
import { Empty, Loaded, More } from "../ui/states.tsx";

export const FIRST_ACTOR = "me";

export function useWorkspaces(): UseInfiniteQueryResult<Workspace[]> {
  return usePages(["workspaces"], (after) => belay.workspaces.list({ after }), live);
}

export function createWorkspace(name: string, actor: string): Promise<Workspace> {
  return belay.workspaces.create({ name, permissions: [{ actor, scope: "/", mode: "commit" }] });
}

export function WorkspacesPage(): ReactNode {
  const query = useWorkspaces();
  const { isAdmin, actor } = useCaller();
  const empty = (
    <Empty
      icon={FolderGit2}
      title="No workspaces yet"
      action={isAdmin && <LinkButton to="/">Run a first command</LinkButton>}
    >
      {isAdmin
        ? "A workspace holds files, their history, and who may touch them."
        : `No workspace has a grant for ${actor}.`}
    </Empty>
  );
  return (
    <>
      <Header title="Workspaces" actions={isAdmin && <NewWorkspaceButton />} />
      <Body>
        <Loaded query={query} empty={empty}>
          {(workspaces) => (
            <ul className="card list">
              {workspaces.map(({ id, name, permissions, tenantId, createdAt }) => (
                <li key={id}>
                  <FolderGit2 />
                  <div className="grow">
                    <Link className="row-link truncate" to={links.workspace(id)}>
                      {name}
                    </Link>
                    <small className="truncate">
                      {[...new Set(permissions.map((grant) => grant.actor))].join(", ") || "No grants"}
                    </small>
                  </div>
                  {tenantId && <Badge>{tenantId}</Badge>}
                  <small>
                    <Time of={createdAt} />
                  </small>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
        <More query={query} />
      </Body>
    </>
  );
}

function NewWorkspaceButton(): ReactNode {
  const navigate = useNavigate();
  const create = async (form: FormData): Promise<void> =>
    navigate(links.workspace((await createWorkspace(textOf(form, "name"), textOf(form, "actor"))).id));
  return (
    <DialogButton label="New workspace" icon={Plus} variant="primary" title="New workspace" verb="Create" act={create}>
      <Input label="Name" name="name" required />
      <Input
        label="Actor"
        name="actor"
        defaultValue={FIRST_ACTOR}
        hint="Any name. It may commit anywhere; add others under Grants."
        required
      />
    </DialogButton>
  );
}
