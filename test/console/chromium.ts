import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { CHROMIUM_SETTINGS } from "../support/processes.ts";
import { needPackages } from "../support/system.ts";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** The first is the same engine without a browser around it, and takes less processor time. */
const PROGRAMS = ["chromium-headless-shell", "chromium"];

function findChromium() {
  const directories = process.env.PATH.split(delimiter);
  return PROGRAMS.flatMap((name) => directories.map((each) => join(each, name))).find((path) => existsSync(path));
}

/** Whether `launchChromium` can work here. If it cannot, this says so aloud. */
export function needChromium(what) {
  return Boolean(findChromium()) || needPackages(what, [PROGRAMS[0]]);
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: [...QUIET, ...CHROMIUM_SETTINGS] });
}
