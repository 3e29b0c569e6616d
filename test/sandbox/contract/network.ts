import { hash, randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { serve, serveGit, serveRegistry } from "../servers.ts";

export function networkContract(stack) {
  const open = async (...allow) => stack.session(await stack.workspace({ settings: { network: { allow } } }));

  describe("the network", () => {
    test("opens an allowed host and port alone, and a refusal is an event and a notice", async () => {
      const [allowed, other] = [await serve(), await serve()];
      const session = await open(allowed.host);
      expect(await session.exec(`curl -sS ${allowed.url}; curl -sS --proxytunnel ${allowed.url}`)).toMatchObject({
        stdout: "hellohello",
        notices: [],
      });

      const refused = await session.exec(`curl -sS ${other.url}; curl -sS --proxytunnel ${other.url}`);
      const told = `Network access to ${other.host} was refused: it is not in the workspace's settings.network.allow.`;
      expect(refused).toMatchObject({ stdout: `${told}\n`, stderr: expect.stringContaining("403"), notices: [told] });
      expect(await session.events(["network.refused"])).toMatchObject([
        { data: { executionId: refused.id, target: other.host } },
      ]);
      expect(other.requests).toEqual([]);
    });

    test("carries large bodies both ways and side by side, even after its relay was killed", async () => {
      const body = randomBytes(4_000_000);
      const { host, url } = await serve((request, response) =>
        request.method === "GET" ? response.end(body) : request.pipe(response),
      );
      const session = await open(host);
      await session.exec("pkill -KILL belay-relay; while pgrep belay-relay; do :; done");
      const { stdout } = await session.exec(
        `for way in '' '' -p -p; do curl -sS $way ${url} | curl -sS $way --data-binary @- ${url} | sha256sum & done; wait`,
      );
      expect(stdout).toBe(`${hash("sha256", body)}  -\n`.repeat(4));
    });

    test("lets npm install from an allowed registry", async () => {
      const registry = await serveRegistry();
      const install = `npm install --no-audit --no-update-notifier --registry ${registry.url} greeting >&2`;
      const result = await (await open(registry.host)).exec(`${install} && node node_modules/greeting`);
      expect(result).toMatchObject({ stdout: "hi\n", sync: { added: ["/package-lock.json", "/package.json"] } });
    });

    test("lets git clone and push through a connector, whose token is nowhere in the sandbox or the events", async () => {
      const token = randomBytes(12).toString("hex");
      const server = await serveGit(`Bearer ${token}`);
      const session = await open();
      const connector = { baseUrl: `${server.url}/acme`, headers: { Authorization: `Bearer ${token}` } };
      await stack.admin.connectors.put("alice", "forge", {
        ...connector,
        allow: [{ method: "*", path: "/app.git/*" }],
      });

      // More than git sends in one piece, so the push is chunked.
      const pushed =
        await session.exec(`set -e; git clone -q ${server.url}/acme/app.git; cd app; git remote get-url origin >&2
        head -c 1500000 /dev/urandom >noise; git add .; git commit -qm noise; GIT_TRACE_CURL=/tmp/trace git push -q`);
      expect(pushed).toMatchObject({ exitCode: 0, notices: [] });
      expect(server.subjects()).toEqual(["noise", "seed"]);

      const { stdout } = await session.exec(
        "env; cat .git/config /belay/*config /belay/*.sh /proc/[0-9]*/environ; grep -a header: /tmp/trace",
      );
      expect(stdout).toMatch(/BELAY_CONNECTOR_FORGE_URL=http:.*git-receive-pack/s);
      expect(stdout + JSON.stringify(await session.events())).not.toContain(token);
      await stack.admin.connectors.delete("alice", "forge");
    });
  });
}
