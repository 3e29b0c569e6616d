import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, expect, onTestFinished, vi } from "vitest";
import { BELAY, CLEAN_ENVIRONMENT } from "../support/cli.ts";
import { startModel } from "../support/scripted-model.ts";
import { ADMIN_TOKEN, startStack } from "../support/stack.ts";
import { launchChromium, needChromium } from "./chromium.ts";

export const hasChromium = needChromium("The console");

/**
 * Opens pages in one Chromium, each with storage of its own. A test fails if its page throws, breaks its content
 * security policy, opens a dialog or asks anything of another origin.
 */
export function useBrowser() {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async (link, options = {}) => {
    // Without spinners, an idle page costs the machine nothing.
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const page = await context.newPage();
    const faults = [];
    context.setDefaultTimeout(60_000);
    context.on(
      "request",
      (request) => request.url().startsWith(`${new URL(link).origin}/`) || faults.push(request.url()),
    );
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on(
      "console",
      (line) => line.type() === "error" && !line.text().startsWith("Failed to load") && faults.push(line.text()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(link);
    return Object.assign(page, shorthands(page));
  };
}

function shorthands(page) {
  return {
    button: (name) => page.getByRole("button", { name, exact: true }),
    field: (label) => page.getByLabel(label, { exact: true }),
    /** Waits for a text in the page's main part. */
    shows: (text) => page.getByRole("main").getByText(text).first().waitFor(),
    follow: (name) => page.getByRole("main").getByRole("link", { name, exact: true }).first().click(),
    async confirm(verb) {
      await page.getByRole("dialog").getByRole("button", { name: verb, exact: true }).click();
      await page.getByRole("dialog").waitFor({ state: "detached" });
    },
    async enter(label, text) {
      await page.getByRole("textbox", { name: label, exact: true }).fill(text);
      await page.keyboard.press("Enter");
    },
    async upload(label, files) {
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        page.getByRole("button", { name: label }).click(),
      ]);
      await chooser.setFiles(files);
    },
  };
}

/** A stack from source, a scripted model, and a gateway from the built command, which is the one that has the console. */
export function useConsole() {
  const visit = useBrowser();
  const stack = {} as Record<string, never>;
  let gateway: ReturnType<typeof spawn>;
  const stopGateway = async () => gateway?.kill() && (await once(gateway, "exit"));
  async function startGateway(port = "0") {
    const env = { ...CLEAN_ENVIRONMENT, ...stack.settings, BELAY_PORT: port };
    gateway = spawn(process.execPath, [BELAY, "serve", "gateway"], { env, stdio: ["ignore", "ignore", "inherit"] });
    const itself = async () => (await stack.admin.services()).data.find(({ pid }) => pid === gateway.pid)?.details.port;
    stack.consoleUrl = `http://127.0.0.1:${await vi.waitUntil(itself, { timeout: 60_000, interval: 200 })}`;
  }
  beforeAll(async () => {
    const model = await startModel();
    Object.assign(stack, await startStack(model.environment), {
      model,
      stopGateway,
      restartGateway: () => startGateway(new URL(stack.consoleUrl).port),
      open: (path, { token = ADMIN_TOKEN, ...options } = {}) =>
        visit(stack.consoleUrl + path + (token ? `#token=${token}` : ""), options),
    });
    await startGateway();
  });
  afterAll(async () => {
    await stopGateway();
    await stack.stop?.();
    stack.model?.close();
  });
  return stack;
}

export function textFile(name, text) {
  return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
}
