import { Grant } from "@belay/protocol/public";

import type { ReactNode } from "react";
import { belay, useCaller } from "../connection.ts";
import { EditForm, Options, Section } from "../ui/form.tsx";
import { rowsOf } from "../ui/form-values.ts";
import { Badge } from "../ui/labels.tsx";
import { Body } from "../ui/page.tsx";
import { Rows } from "../ui/rows.tsx";
import { useEditing } from "./use-editing.ts";
import { useWorkspace } from "./workspace-page.tsx";

const MODES: Record<Grant["mode"], string> = {
  none: "The path is absent, inside the sandbox too.",
  read: "Changes are rejected.",
  propose: "Changes go to the session's draft.",
  commit: "Changes go to the workspace.",
};
const NEW_GRANT: Grant = { actor: "", scope: "/", mode: "read" };

/** A name that was not edited is kept exactly: tidying the spaces in a scope would move its grant to another path. */
function grantsOf(form: FormData): Grant[] {
  return rowsOf(form, "actor", "scope", "mode", "stored").map((row) => {
    const stored: Grant = JSON.parse(row.stored);
    const exact = (name: "actor" | "scope"): string =>
      row[name] === stored[name].replace(/[\r\n]/g, "").trim() ? stored[name] : row[name];
    return { actor: exact("actor"), scope: exact("scope"), mode: Grant.shape.mode.parse(row.mode) };
  });
}

export function Grants(): ReactNode {
  const { isAdmin } = useCaller();
  return (
    <Body>
      {isAdmin ? <GrantsForm /> : <OwnGrants />}
      <dl className="legend">
        {Object.entries(MODES).map(([mode, meaning]) => (
          <div key={mode}>
            <dt>{mode}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Body>
  );
}

function GrantsForm(): ReactNode {
  const { id, permissions } = useWorkspace();
  const saving = useEditing("permissions", (form) => belay.workspaces.setPermissions(id, grantsOf(form)));
  return (
    <EditForm saving={saving}>
      <Section
        title="Grants"
        about="Who may do what, by path. The longest matching scope wins. A change holds from the actor's next command."
      >
        <Rows noun="grant" initial={permissions} blank={NEW_GRANT}>
          {({ actor, scope, mode }) => (
            <>
              <input name="actor" aria-label="Actor" placeholder="Actor" defaultValue={actor} required />
              <input
                name="scope"
                aria-label="Scope"
                className="mono"
                placeholder="/path"
                defaultValue={scope}
                required
              />
              <select name="mode" aria-label="Mode" defaultValue={mode}>
                <Options of={Grant.shape.mode.options} />
              </select>
              <input type="hidden" name="stored" value={JSON.stringify({ actor, scope })} />
            </>
          )}
        </Rows>
      </Section>
    </EditForm>
  );
}

function OwnGrants(): ReactNode {
  return (
    <ul className="card list dense" aria-label="Your grants">
      {useWorkspace().permissions.map(({ scope, mode }) => (
        <li key={scope}>
          <code className="grow">{scope}</code>
          <Badge>{mode}</Badge>
        </li>
      ))}
    </ul>
  );
}
