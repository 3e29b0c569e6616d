import type { SyncReport } from "@belay/protocol/public";
import { useMutation } from "@tanstack/react-query";
import { CircleCheck, FileArchive, FolderUp, type LucideIcon, Upload as UploadIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef } from "react";
import { belay } from "../connection.ts";
import { revealed } from "../format.ts";
import { Button } from "../ui/button.tsx";
import { CHANGE_KINDS } from "../ui/labels.tsx";
import { Failure } from "../ui/states.tsx";
import { pack, sift } from "./folder-upload.ts";

const NAMED_PATHS = 8;

type Kind = "files" | "folder" | "archive";
type Files = [File, ...File[]];

interface Destination {
  workspaceId: string;
  directory: string;
}

async function upload({ workspaceId, directory }: Destination, kind: Kind, files: Files): Promise<string> {
  const { workspaces } = belay;
  const [first] = files;
  if (kind === "archive") return summaryOf(await workspaces.importArchive(workspaceId, first));
  if (kind === "files" && files.length === 1)
    return summaryOf(await workspaces.writeFile(workspaceId, `${directory}/${first.name}`, first));
  const { kept, leftOut } =
    kind === "folder"
      ? await sift(files.map((file) => ({ file, path: file.webkitRelativePath.replace(/^[^/]*\//, "") })))
      : { kept: files.map((file) => ({ file, path: file.name })), leftOut: [] };
  return summaryOf(await workspaces.importArchive(workspaceId, await pack(directory, kept)), leftOut);
}

function summaryOf({ counts, skipped }: SyncReport, leftOut: string[] = []): string {
  const changes = CHANGE_KINDS.filter((kind) => counts[kind] > 0).map((kind) => `${counts[kind]} ${kind}`);
  const paths = [...leftOut, ...skipped.map(({ path }) => path)];
  const others = leftOut.length + counts.skipped - NAMED_PATHS;
  return [
    changes.length > 0 ? `Committed: ${changes.join(", ")}.` : "Nothing changed.",
    paths.length > 0
      ? ` Left out: ${revealed(paths.slice(0, NAMED_PATHS).join(", "))}${others > 0 ? ` and ${others} more` : ""}.`
      : "",
  ].join("");
}

export function Upload(destination: Destination): ReactNode {
  const uploading = useMutation({
    mutationFn: ({ kind, files }: { kind: Kind; files: Files }) => upload(destination, kind, files),
  });
  const picking = (kind: Kind): Pick<PickerProps, "busy" | "onPick"> => ({
    busy: uploading.isPending && uploading.variables.kind === kind,
    onPick: (files) => uploading.mutate({ kind, files }),
  });
  return (
    <>
      {destination.directory === "/" && (
        <Picker label="Import archive" icon={FileArchive} accept=".tar,.tgz,.gz" {...picking("archive")} />
      )}
      <Picker label="Upload folder" icon={FolderUp} {...{ webkitdirectory: "" }} {...picking("folder")} />
      <Picker label="Upload files" icon={UploadIcon} multiple {...picking("files")} />
      <Failure error={uploading.error} />
      {uploading.data && (
        <p className="notice good" role="status">
          <CircleCheck />
          {uploading.data}
        </p>
      )}
    </>
  );
}

interface PickerProps extends ComponentProps<"input"> {
  label: string;
  icon: LucideIcon;
  busy: boolean;
  onPick(files: Files): void;
}

function Picker({ label, icon, busy, onPick, ...attributes }: PickerProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const picked = (element: HTMLInputElement): void => {
    const [first, ...others] = element.files ?? [];
    if (first) onPick([first, ...others]);
    // Otherwise picking the same file again, after editing it, would not count as a change.
    element.value = "";
  };
  return (
    <>
      <input ref={input} type="file" hidden onChange={(event) => picked(event.target)} {...attributes} />
      <Button icon={icon} busy={busy} onClick={() => input.current?.click()}>
        {label}
      </Button>
    </>
  );
}
