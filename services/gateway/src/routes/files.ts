import { Readable } from "node:stream";
import { ContentWriter, readContent } from "@belay/bus";
import {
  type Author,
  BelayError,
  Id,
  newId,
  Path,
  pageOf,
  SyncReport,
  TreeEntry,
  TreeQuery,
  validate,
} from "@belay/protocol";
import { z } from "zod";
import { type App, type Layers, WorkspaceParams } from "../app.ts";
import { exportTar } from "../archives/export.ts";
import { importTar } from "../archives/import.ts";

const config = { audience: "actor" } as const;
const FileParams = WorkspaceParams.extend({ "*": z.string() });
const At = z.object({ at: Id.optional() });
const FILE_MODE = 0o644;

/** A workspace's bytes must never run as a page of the gateway's origin. */
const INERT = { "x-content-type-options": "nosniff", "content-security-policy": "sandbox; default-src 'none'" };

/** Register these in a scope of their own: bodies here are raw bytes, whatever their type claims. */
export function fileRoutes(app: App, { store }: Layers): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", (_request, _body, done) => done(null));

  const fileOf = ({ params, caller }: { params: z.infer<typeof FileParams>; caller: { actor?: string } }) => ({
    workspaceId: params.workspaceId,
    actor: caller.actor,
    path: validate(Path, `/${params["*"]}`, "the file's path"),
  });
  const authorOf = (actor: string | undefined): Author => ({
    by: actor ? { kind: "actor", id: actor } : { kind: "import", id: newId("imp") },
  });

  app.get(
    "/v1/workspaces/:workspaceId/tree",
    {
      config,
      schema: {
        summary: "List a directory",
        params: WorkspaceParams,
        querystring: TreeQuery,
        response: { 200: pageOf(TreeEntry) },
      },
    },
    (request) => store.listTree({ ...request.params, ...request.query, actor: request.caller.actor }),
  );

  app.get(
    "/v1/workspaces/:workspaceId/files/*",
    { config, schema: { summary: "Read a file, or a link's target", params: FileParams, querystring: At } },
    async (request, reply) => {
      const file = fileOf(request);
      const entry = await store.getEntry({ ...file, ...request.query });
      if (entry.kind === "directory")
        throw new BelayError("invalid_request", `${file.path} is a directory; list it with …/tree`);
      reply.type("application/octet-stream").headers({ ...INERT, "belay-kind": entry.kind });
      if (entry.kind === "symlink") return Buffer.from(entry.target);
      return reply
        .header("content-length", entry.size)
        .send(Readable.from(readContent(store, entry), { objectMode: false }));
    },
  );

  app.put(
    "/v1/workspaces/:workspaceId/files/*",
    { config, schema: { summary: "Write a file, as one commit", params: FileParams, response: { 200: SyncReport } } },
    async (request) => {
      const { path, ...workspace } = fileOf(request);
      await store.getWorkspace(workspace);
      const writer = new ContentWriter(store);
      const entry = { kind: "file", mode: FILE_MODE, ...(await writer.write(request.raw)) } as const;
      await writer.flush();
      return store.commit({
        ...workspace,
        author: authorOf(workspace.actor),
        edits: [{ path, entry, keepMode: true }],
      });
    },
  );

  app.delete(
    "/v1/workspaces/:workspaceId/files/*",
    {
      config,
      schema: {
        summary: "Delete a file or a directory, as one commit",
        params: FileParams,
        response: { 200: SyncReport },
      },
    },
    (request) => {
      const { path, ...workspace } = fileOf(request);
      return store.commit({ ...workspace, author: authorOf(workspace.actor), edits: [{ path, entry: null }] });
    },
  );

  app.get(
    "/v1/workspaces/:workspaceId/archive",
    { config, schema: { summary: "Export a tar", params: WorkspaceParams, querystring: At } },
    async ({ params, query, caller }, reply) => {
      const { changes } = await store.listChanges({ ...params, actor: caller.actor, from: null, to: query.at });
      return reply.type("application/x-tar").headers(INERT).send(exportTar(store, changes));
    },
  );

  app.put(
    "/v1/workspaces/:workspaceId/archive",
    {
      config,
      schema: {
        summary: "Import a tar or tar.gz, as one commit",
        params: WorkspaceParams,
        response: { 200: SyncReport },
      },
    },
    async ({ params, caller, raw }) => {
      const workspace = { ...params, actor: caller.actor };
      await store.getWorkspace(workspace);
      const edits = await importTar(store, raw);
      return store.commit({
        ...workspace,
        author: { by: { kind: "import", id: newId("imp") } },
        message: "Import an archive",
        edits,
      });
    },
  );
}
