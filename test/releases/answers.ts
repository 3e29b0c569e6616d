import { createHash } from "node:crypto";
import type { Stored } from "./record/scenario.ts";

export interface Question {
  /** `admin`, or the name of one of the stored tokens. */
  caller: string;
  path: string;
}

export interface Answer extends Question {
  /** The JSON, the digest of other bytes, or "refused". */
  body: unknown;
}

export interface Gateway {
  url: string;
  token: string;
}

/** Events that are only a preview, and are not kept. */
const isDelta = ({ type }: { type?: string }): boolean => Boolean(type?.endsWith(".delta"));

export async function ask(gateway: Gateway, { tokens }: Stored, { caller, path }: Question): Promise<Answer> {
  const headers = { authorization: `Bearer ${tokens[caller] ?? gateway.token}` };
  const response = await fetch(gateway.url + path, { headers });
  const bytes = Buffer.from(await response.arrayBuffer());
  if ([401, 403, 404].includes(response.status)) return { caller, path, body: "refused" };
  if (!response.ok) throw new Error(`GET ${path} as ${caller}: ${response.status} ${bytes}`);
  if (!response.headers.get("content-type").includes("json"))
    return { caller, path, body: createHash("sha256").update(bytes).digest("hex") };
  const body = JSON.parse(bytes.toString());
  // A page's cursor is where the log stands now.
  return {
    caller,
    path,
    body: Array.isArray(body.data)
      ? { ...body, cursor: undefined, data: body.data.filter((item) => !isDelta(item)) }
      : body,
  };
}

/** Reads all that is stored, as every caller, by following the admin's lists. */
export async function askEverything(gateway: Gateway, stored: Stored): Promise<Answer[]> {
  const paths: string[] = [];
  const list = async (path: string) => {
    paths.push(path);
    return (await ask(gateway, stored, { caller: "admin", path })).body.data;
  };
  const add = (base: string, ...ends: string[]) => paths.push(...ends.map((end) => base + end));

  add("/v1/", "tokens", "subscribers", "approvals?status=any", "events?limit=1000", "actors/alice/connectors", "me");
  add("/v1/spend?interval=hour&groupBy=", "agent", "session", "workspace", "actor", "model");
  add("/v1/", "spend?tenantId=acme", "workspaces?tenantId=acme");
  for (const { id } of await list("/v1/agents")) add(`/v1/agents/${id}`, "", "/budget");
  for (const { id } of await list("/v1/workspaces")) {
    const base = `/v1/workspaces/${id}`;
    add(base, "", "/drafts", "/chat", "/memories?actor=alice", "/memories?actor=alice&query=invoices");
    for (const task of await list(`${base}/tasks`)) add(base, `/tasks/${task.id}`);
    for (const commit of await list(`${base}/commits`)) add(base, `/tree?at=${commit.id}`, `/diff?to=${commit.id}`);
    const entries = [{ kind: "directory", path: "/" }];
    for (const { kind, path } of entries) {
      if (kind === "directory") entries.push(...(await list(`${base}/tree?path=${encodeURI(path)}`)));
      if (kind === "file") add(base, `/files${encodeURI(path)}`);
    }
  }
  for (const { id, draft } of await list("/v1/sessions")) {
    add(`/v1/sessions/${id}`, "", "/messages", ...(draft ? ["/diff"] : []));
    for (const execution of await list(`/v1/sessions/${id}/executions`))
      if (execution.stdout) add(`/v1/executions/${execution.id}`, "/output");
  }
  const answers: Answer[] = [];
  for (const caller of ["admin", ...Object.keys(stored.tokens)])
    answers.push(...(await Promise.all(paths.map((path) => ask(gateway, stored, { caller, path })))));
  return answers;
}
