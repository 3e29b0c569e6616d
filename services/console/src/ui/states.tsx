import type { UseInfiniteQueryResult, UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, LoaderCircle, type LucideIcon, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { failedWith } from "../queries.ts";
import { Button } from "./button.tsx";

export function Loading(): ReactNode {
  return (
    <div className="state loading" role="status">
      <LoaderCircle className="spin" />
      Loading…
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className="state">
      <Icon className="state-icon" />
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

export function Failure({ error }: { error: Error | null | undefined }): ReactNode {
  if (!error) return null;
  return (
    <p className="notice bad" role="alert">
      <CircleAlert />
      <span>{error.message}</span>
    </p>
  );
}

export function Failed({ error, retry }: { error: Error; retry(): void }): ReactNode {
  const missing = failedWith(error, "not_found");
  const title = missing ? "Not found" : failedWith(error, "forbidden") ? "Not for this token" : "This did not load";
  return (
    <div role="alert">
      <Empty icon={missing ? SearchX : CircleAlert} title={title} action={<Button onClick={retry}>Try again</Button>}>
        {error.message}
      </Empty>
    </div>
  );
}

interface LoadedProps<T> {
  query: UseQueryResult<T> | UseInfiniteQueryResult<T>;
  /** Shown in place of a list with nothing in it. */
  empty?: ReactNode;
  children(data: T): ReactNode;
}

/** What has loaded stays through an outage, but not once it is gone or forbidden. */
export function Loaded<T>({ query, empty, children }: LoadedProps<T>): ReactNode {
  const { data, error, refetch } = query;
  if (error && (data === undefined || failedWith(error, "not_found", "forbidden")))
    return <Failed error={error} retry={() => void refetch()} />;
  if (data === undefined) return <Loading />;
  return empty && Array.isArray(data) && data.length === 0 ? empty : children(data);
}

export function More({ query }: { query: UseInfiniteQueryResult<unknown> }): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <div className="more">
      <Failure error={query.error} />
      <Button busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
        Show more
      </Button>
    </div>
  );
}
