import type { IncomingMessage } from "node:http";
import { PassThrough, Readable } from "node:stream";
import { readContent } from "@belay/content";
import {
  type Author,
  BelayError,
  Id,
  limits,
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
import { Upload } from "../archives/upload.ts";
import { fileHeaders } from "../downloads.ts";

const config = { audience: "actor" } as const;
const FileParams = WorkspaceParams.extend({ "*": z.string() });
const At = z.object({ at: Id.optional() });
const Through = z.object({
  sessionId: Id.optional().describe("Writes as this session's actor, and to its draft if it has one."),
});
const FILE_MODE = 0o644;
const BYTES = ["application/octet-stream"];
const response = { 200: SyncReport };

/** Register these in a scope of their own: bodies here are raw bytes, whatever their type claims. */
export function fileRoutes(app: App, { store }: Layers): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", (_request, _body, done) => done(null));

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
    {
      config,
      schema: {
        summary: "Read a file, or a link's target",
        params: FileParams,
        querystring: At.extend({ download: z.stringbool().default(false) }),
        produces: BYTES,
      },
    },
    async ({ params, query, caller }, reply) => {
      const path = pathOf(params);
      const entry = await store.getEntry({ workspaceId: params.workspaceId, path, at: query.at, actor: caller.actor });
      if (entry.kind === "directory")
        throw new BelayError("invalid_request", `${path} is a directory; list it with …/tree`);
      reply.headers({ ...fileHeaders(path, query.download || entry.kind === "symlink"), "belay-kind": entry.kind });
      if (entry.kind === "symlink") return Buffer.from(entry.target);
      return reply
        .header("content-length", entry.size)
        .send(Readable.from(readContent(store, entry), { objectMode: false }));
    },
  );

  app.put(
    "/v1/workspaces/:workspaceId/files/*",
    {
      config,
      schema: {
        summary: "Write a file, as one commit",
        params: FileParams,
        querystring: Through,
        consumes: BYTES,
        response,
      },
    },
    async ({ params, query, caller, headers, raw }) => {
      const [path, destination] = [pathOf(params), { workspaceId: params.workspaceId, ...query, actor: caller.actor }];
      const upload = await Upload.open(store, destination);
      upload.checkSize(path, Number(headers["content-length"] ?? 0));
      const content = await readBody(raw, (body) => upload.write(path, body));
      await upload.finish();
      const edit = { path, entry: { kind: "file", mode: FILE_MODE, ...content }, keepMode: true } as const;
      return store.commit({ ...destination, ...credit(caller.actor, `Write ${path}`), edits: [edit] });
    },
  );

  app.delete(
    "/v1/workspaces/:workspaceId/files/*",
    {
      config,
      schema: {
        summary: "Delete a file, or a directory, as one commit",
        params: FileParams,
        querystring: Through,
        response,
      },
    },
    ({ params, query, caller }) => {
      const [path, destination] = [pathOf(params), { workspaceId: params.workspaceId, ...query, actor: caller.actor }];
      return store.commit({
        ...destination,
        ...credit(caller.actor, `Delete ${path}`),
        edits: [{ path, entry: null }],
      });
    },
  );

  app.get(
    "/v1/workspaces/:workspaceId/archive",
    {
      config,
      schema: { summary: "Export a tar", params: WorkspaceParams, querystring: At, produces: ["application/x-tar"] },
    },
    async ({ params, query, caller }, reply) => {
      const { to, changes } = await store.listChanges({ ...params, actor: caller.actor, from: null, to: query.at });
      reply.headers({ ...fileHeaders("workspace.tar", true), "belay-commit": to });
      return reply.type("application/x-tar").send(exportTar(store, changes));
    },
  );

  app.put(
    "/v1/workspaces/:workspaceId/archive",
    {
      config,
      schema: {
        summary: "Import an archive, tar or tar.gz, as one commit",
        params: WorkspaceParams,
        querystring: Through,
        consumes: ["application/x-tar", "application/gzip"],
        response,
      },
    },
    async ({ params, query, caller, raw }) => {
      const destination = { ...params, ...query, actor: caller.actor };
      const upload = await Upload.open(store, destination);
      const { edits, skipped } = await readBody(raw, (body) => importTar(upload, body));
      const sync = await store.commit({ ...destination, ...credit(undefined, "Import an archive"), edits });
      const counts = { ...sync.counts, skipped: skipped.length };
      return { ...sync, skipped: skipped.slice(0, limits.reportedPaths), counts };
    },
  );
}

function pathOf(params: z.infer<typeof FileParams>): string {
  return validate(Path, `/${params["*"]}`, "the file's path");
}

function credit(actor: string | undefined, message: string): { author: Author; message: string } {
  return { author: { by: actor ? { kind: "actor", id: actor } : { kind: "import", id: newId("imp") } }, message };
}

/** What `read` leaves is discarded, not cut off: a client that is still sending would never see the refusal. */
async function readBody<T>(request: IncomingMessage, read: (body: AsyncIterable<Buffer>) => Promise<T>): Promise<T> {
  const body = request.pipe(new PassThrough());
  request.on("error", () => body.destroy(new BelayError("invalid_request", "the upload was cut off")));
  try {
    return await read(body);
  } finally {
    request.unpipe(body).resume();
    body.destroy();
  }
}
