import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button.tsx";
import { Failure } from "./states.tsx";

interface DownloadProps {
  name: string;
  /** Resolves to a signed URL, from which the browser streams to disk whatever the size. */
  locate(): Promise<string>;
  children: ReactNode;
}

export function DownloadButton({ name, locate, children }: DownloadProps): ReactNode {
  const locating = useMutation({
    mutationFn: locate,
    onSuccess: (href) => Object.assign(document.createElement("a"), { href, download: name }).click(),
  });
  return (
    <>
      <Failure error={locating.error} />
      <Button icon={Download} busy={locating.isPending} onClick={() => locating.mutate()}>
        {children}
      </Button>
    </>
  );
}
