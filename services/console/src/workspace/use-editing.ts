import type { Workspace } from "@belay/protocol/public";
import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { belay } from "../connection.ts";
import { useWorkspace } from "./workspace-page.tsx";

/** A form replaces a whole part of a workspace, so it is refused if that part has changed since the form was filled. */
export function useEditing(
  part: "permissions" | "settings",
  save: (form: FormData) => Promise<Workspace>,
): UseMutationResult<void, Error, FormData> {
  const known = useRef(useWorkspace());
  return useMutation({
    async mutationFn(form: FormData) {
      const stored = await belay.workspaces.get(known.current.id);
      if (JSON.stringify(stored[part]) !== JSON.stringify(known.current[part]))
        throw new Error(
          "Someone else has changed this since you opened it. Reload the page, and make your change again.",
        );
      await save(form);
      known.current = await belay.workspaces.get(stored.id);
    },
  });
}
