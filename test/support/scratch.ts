import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import pg from "pg";
import { inject } from "vitest";

const made = [];

function newDirectory(place) {
  made.push(mkdtempSync(join(inject(place), "t-")));
  return made.at(-1);
}

/** What this cannot remove is tried again, and reported, when the run ends. */
export async function removeDirectories() {
  if (made.length > 0)
    await once(spawn("rm", ["-rf", "--one-file-system", ...made.splice(0)], { stdio: "ignore" }), "exit");
}

/** A new directory holding `files`. It is removed after the last test of the file. */
export function scratchDirectory(files = {}) {
  const directory = newDirectory("scratch");
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

/** Like `scratchDirectory`, but in memory where the machine has room, so that a sync waits for no disk. */
export function memoryDirectory() {
  return newDirectory("memory");
}

export async function sql(databaseUrl, text, values = []) {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** The address of a new database: an empty one, or a copy of `template`. */
export async function scratchDatabase(template = "template1") {
  const name = `test_${randomBytes(6).toString("hex")}`;
  await sql(inject("postgresUrl"), `create database ${name} template ${template}`);
  return new URL(name, inject("postgresUrl")).href;
}
