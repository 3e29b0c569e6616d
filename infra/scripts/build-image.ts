// Fills the directory that the Dockerfile names: the command, and only those packages that it loads.

import { cpSync, lstatSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { buildCommand, EXTERNAL } from "./build-command.ts";

const out = process.argv[2] ?? "image";

/** pnpm gives each package a `node_modules` of its own, which holds it beside links to its dependencies. */
function homeOf(link: string): string {
  return relative(".", realpathSync(link)).split("/").slice(0, 4).join("/");
}

function linksIn(directory: string): string[] {
  return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const path = join(directory, entry.name);
    if (entry.name.startsWith("@")) return linksIn(path);
    return entry.isSymbolicLink() ? [path] : [];
  });
}

await buildCommand(join(out, "dist"));
rmSync(join(out, "dist/types"), { recursive: true });

const links = EXTERNAL.map((name) => join("node_modules", name));
const homes = new Set(links.map(homeOf));
for (const home of homes) for (const link of linksIn(home)) homes.add(homeOf(link));
/** Types, their sources and source maps are most of the packages' files. */
const filter = (path: string): boolean => !/\.([cm]?ts|map)$/.test(path) || !lstatSync(path).isFile();
for (const path of ["package.json", ...links, ...homes])
  cpSync(path, join(out, path), { recursive: true, verbatimSymlinks: true, filter });
