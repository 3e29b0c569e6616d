import { GitPullRequest } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { belay, useCaller } from "../connection.ts";
import { shortId } from "../format.ts";
import { links } from "../links.ts";
import { live, usePages } from "../queries.ts";
import { Counts, Time } from "../ui/labels.tsx";
import { Body } from "../ui/page.tsx";
import { Empty, Loaded, More } from "../ui/states.tsx";
import { DraftReview } from "./draft-review.tsx";
import { useWorkspace } from "./workspace-page.tsx";

export function Drafts(): ReactNode {
  const { id } = useWorkspace();
  const caller = useCaller();
  const query = usePages(["drafts", id], (after) => belay.workspaces.drafts(id, { after }), live);
  const empty = (
    <Empty icon={GitPullRequest} title="No drafts to review">
      A session works on a draft when it is a fork, when it was opened as one, or when its actor may only propose.
    </Empty>
  );
  return (
    <Body>
      <Loaded query={query} empty={empty}>
        {(drafts) => (
          <ul className="card list" aria-label="Drafts">
            {drafts.map(({ sessionId, actor, counts, updatedAt }) => (
              <li key={sessionId}>
                <GitPullRequest />
                <div className="grow">
                  <Link
                    className="row-link truncate"
                    to={caller.isAdmin || caller.actor === actor ? `${links.session(sessionId)}/changes` : sessionId}
                  >
                    {actor}'s draft
                  </Link>
                  <small>
                    Session {shortId(sessionId)} · <Time of={updatedAt} />
                  </small>
                </div>
                <Counts of={counts} />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <More query={query} />
    </Body>
  );
}

export function DraftPage(): ReactNode {
  const { sessionId = "" } = useParams();
  return (
    <Body>
      <DraftReview key={sessionId} workspaceId={useWorkspace().id} sessionId={sessionId} />
    </Body>
  );
}
