import { unescape as decode } from "node:querystring";
import { type ConnectorRule, wildcard } from "@belay/protocol";

const READING_METHODS = ["GET", "HEAD", "OPTIONS"];
const MAX_DECODINGS = 4;

export interface ConnectorRequest {
  method: string;
  /** Below the connector's base URL, still encoded. */
  path: string;
  query: string;
  contentType?: string;
}

/** Why a request may not have a connector's credentials, or nothing if it may. */
export function objectionTo(request: ConnectorRequest, allow: ConnectorRule[], draft: boolean): string | undefined {
  const { method, path } = request;
  if (method === "TRACE") return "TRACE would send the credentials back";
  if (mayClimb(path)) return "a server could read this path as leaving its directory";
  if (draft && !onlyReads(request)) return "a draft session may only read through a connector";
  const segments = path.split("/");
  if (allow.some((rule) => [method, "*"].includes(rule.method) && covers(rule.path, segments))) return undefined;
  return `the connector allows only ${allow.map((rule) => `${rule.method} ${rule.path}`).join(", ") || "nothing"}`;
}

/** git fetches with a POST, and begins a push with a GET. */
function onlyReads({ method, path, query, contentType }: ConnectorRequest): boolean {
  if (method === "POST")
    return path.endsWith("/git-upload-pack") && contentType === "application/x-git-upload-pack-request";
  return READING_METHODS.includes(method) && new URLSearchParams(query).get("service") !== "git-receive-pack";
}

/** Servers differ in how often they decode a path, and in what they take for a separator. */
function mayClimb(path: string): boolean {
  let decoded = path;
  for (let times = 0; times < MAX_DECODINGS; times++) decoded = decode(decoded);
  return decoded !== decode(decoded) || /[/\\]\.\.([/\\;?#\s\0]|$)/.test(decoded);
}

/** A `*` stays within its segment, but for a final one, which takes all the rest. */
function covers(rule: string, segments: string[]): boolean {
  const patterns = rule.split("/");
  if (rule.endsWith("*") ? segments.length < patterns.length : segments.length !== patterns.length) return false;
  return patterns.every((pattern, index) => wildcard(pattern)(segments[index] as string));
}
