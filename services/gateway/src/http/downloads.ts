import { posix } from "node:path";
import contentDisposition from "content-disposition";
import mime from "mime";

/** On every answer under `/v1`: whatever it holds, a browser neither guesses its type nor runs it as the gateway's page. */
export const INERT_HEADERS = {
  "x-content-type-options": "nosniff",
  "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; media-src 'self'",
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
};

/**
 * Only pictures, sound and film keep their type, for `<img>` and its like. All else is opaque, so that it cannot be a
 * script or a style sheet of the gateway's origin either. An SVG shows in an `<img>`, but a link to it downloads.
 */
export function fileHeaders(path: string, download = false): Record<string, string> {
  const name = posix.basename(path);
  const type = mime.getType(name) ?? "";
  const isMedia = /^(image|audio|video)\//.test(type) && !/\.m?ts$/i.test(name);
  const inline = isMedia && !download && !type.endsWith("+xml");
  return {
    "content-type": isMedia ? type : "application/octet-stream",
    "content-disposition": contentDisposition(name, {
      type: inline ? "inline" : "attachment",
      fallback: name.replace(/[^ -~]|[/\\]/g, "_"),
    }),
  };
}
