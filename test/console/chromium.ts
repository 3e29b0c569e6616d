import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export function findChromium() {
  return process.env.PATH.split(delimiter)
    .map((directory) => join(directory, "chromium"))
    .find((path) => existsSync(path));
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: QUIET });
}
