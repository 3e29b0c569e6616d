import { once } from "node:events";
import { createServer } from "node:http";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, needChromium } from "../console/chromium.ts";
import { startModel } from "../support/scripted-model.ts";
import { useStack } from "../support/stack.ts";

const PIXEL = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");
const SCRIPT = "<script>document.title = 'ran'</script>";

describe.runIf(needChromium("The client in a browser"))("in a browser", () => {
  const product = createServer();
  const running = {};
  const stack = useStack(async () => {
    running.model = await startModel([{ bash: "echo made > made" }, { text: "All done." }]);
    await once(product.listen(0, "127.0.0.1"), "listening");
    running.origin = `http://127.0.0.1:${product.address().port}`;
    return { ...running.model.environment, BELAY_CORS_ORIGINS: running.origin };
  });

  beforeAll(async () => {
    const entryPoints = ["shared/client/src/index.ts"];
    const { outputFiles } = await build({ entryPoints, bundle: true, write: false, globalName: "belay" });
    product.on("request", ({ url }, response) =>
      url === "/client.js"
        ? response.setHeader("content-type", "text/javascript").end(outputFiles[0].text)
        : response
            .setHeader("content-type", "text/html")
            .end('<meta charset="utf-8"><script src="/client.js"></script>'),
    );
    running.browser = await launchChromium();
  });

  afterAll(async () => {
    await running.browser?.close();
    running.model.close();
    product.close();
  });

  async function open(url) {
    const page = await running.browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(url);
    return page;
  }

  test("a product's page runs an agent with a narrowed token, and follows it with EventSource too", async () => {
    const session = await stack.session(await stack.workspace());
    const { token } = await stack.admin.tokens.create({ actor: "alice", sessionId: session.id });
    const page = await open(running.origin);
    const seen = await page.evaluate(
      async ({ sessionId, ...options }) => {
        const client = new belay.BelayClient(options);
        const source = new EventSource(await client.urls.events({ sessionId }));
        const finished = new Promise((resolve) => source.addEventListener("run.finished", resolve));
        let text = "";
        for await (const event of client.run(sessionId, "Make a file"))
          if (event.type === "text.delta") text += event.data.text;
        const { code, requestId } = await client.workspaces.list().catch((error) => error);
        const { data: transcript } = await client.sessions.transcript(sessionId);
        return { text, code, requestId, transcript, reason: JSON.parse((await finished).data).data.reason };
      },
      { url: stack.url, token, sessionId: session.id },
    );
    expect(seen).toMatchObject({
      text: "All done.",
      reason: "success",
      code: "forbidden",
      requestId: expect.any(String),
    });
    const pageOf = async (after) =>
      (await stack.request("GET", `/v1/sessions/${session.id}/messages?limit=3&after=${after}`)).json();
    const first = await pageOf(0);
    expect([first.data, (await pageOf(first.next)).data]).toEqual([
      seen.transcript.slice(0, 3),
      seen.transcript.slice(3),
    ]);
  });

  test("a workspace's pictures show, and its pages and scripts never run", async () => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7">${SCRIPT}</svg>`;
    const files = { "/a.gif": PIXEL, "/a.svg": svg, "/a.html": SCRIPT, '/naïve "名".js': "document.title = 'ran'" };
    const workspaceId = await stack.workspace({ files });
    const urls = await Promise.all(Object.keys(files).map((path) => stack.admin.urls.file(workspaceId, path)));
    const page = await open(running.origin);

    const widthOf = async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return image.naturalWidth;
    };
    expect([await page.evaluate(widthOf, urls[0]), await page.evaluate(widthOf, urls[1])]).toEqual([1, 7]);
    await expect(page.addScriptTag({ url: urls[3] })).rejects.toThrow();
    const downloaded = [];
    for (const url of urls.slice(1)) {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.evaluate((to) => location.assign(to), url),
      ]);
      downloaded.push(download.suggestedFilename());
    }
    expect(downloaded).toEqual(["a.svg", "a.html", expect.stringMatching(/^naïve .名.\.js$/)]);
    expect(await page.title()).toBe("");
  });

  test("the reference page shows the routes, and asks no other host for anything", async () => {
    const page = await open("about:blank");
    const [origins, faults] = [new Set(), []];
    page.on("request", (request) => origins.add(new URL(request.url()).origin));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.goto(`${stack.url}/docs`);
    await page.getByText("Issue a token for an actor").click();
    await page.getByText("expiresInSeconds").first().waitFor();
    expect([[...origins], faults]).toEqual([[stack.url], []]);
  });
});
