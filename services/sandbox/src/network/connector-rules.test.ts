import { expect, test } from "vitest";
import { objectionTo } from "./connector-rules.ts";

const ANYTHING = [{ method: "*", path: "/*" }];
const GIT_FETCH = "application/x-git-upload-pack-request";

function allows(line, rules, { draft = false, contentType = undefined } = {}) {
  const [method, path, query = ""] = line.split(/[ ?]/);
  return objectionTo({ method, path, query, contentType }, rules, draft) === undefined;
}

test.each([
  ["/user", "GET /user?page=2", true],
  ["/user", "POST /user", false],
  ["/user", "GET /user/keys", false],
  ["/user", "GET /users", false],
  ["/repos/acme/*", "GET /repos/acme/app/issues", true],
  ["/repos/acme/**", "GET /repos/acme/app/issues", true],
  ["/repos/acme/*", "GET /repos/acme-labs/app", false],
  ["/repos/*/issues", "GET /repos/app/issues", true],
  ["/repos/*/issues", "GET /repos/app/contents/issues", false],
  ["/a.git/(x)", "GET /a.git/(x)", true],
  ["/a.git", "GET /aXgit", false],
  ["/projects/*", "GET /projects/acme%2Fapp", true],
  ["/*", "GET /compare/main...next", true],
])("GET %s, for %s: %s", (path, line, allowed) => {
  expect(allows(line, [{ method: "GET", path }])).toBe(allowed);
});

test.each([
  "/a/..%2fb",
  "/a/%2e%2e%2Fb",
  "/a/%252e%252e/b",
  "/a/..;/b",
  "/a/..%5cb",
  "/a/%25252525252e",
  "/%ff/..%2fb",
])("%s is refused, since a server might climb out by it", (path) =>
  expect(allows(`GET ${path}`, ANYTHING)).toBe(false),
);

test("TRACE is refused whatever the rules say", () => {
  expect(allows("TRACE /", ANYTHING)).toBe(false);
});

test.each([
  ["GET /issues", undefined, true],
  ["POST /a.git/git-upload-pack", GIT_FETCH, true],
  ["POST /issues/git-upload-pack", "application/json", false],
  ["POST /a.git/git-receive-pack", GIT_FETCH, false],
  ["GET /a.git/info/refs?service=git-receive-pack", undefined, false],
  ["DELETE /issues/1", undefined, false],
])("in a draft, %s (%s): %s", (line, contentType, allowed) => {
  expect(allows(line, ANYTHING, { draft: true, contentType })).toBe(allowed);
});
