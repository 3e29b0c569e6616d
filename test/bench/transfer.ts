import { compare, summary, timed } from "./measure.ts";
import { directory, run, sourceTree, tarOf, up } from "./rig.ts";

const ROUNDS = 7;

/** Each round has new content, so that neither the store nor the worker has seen any of it. */
export async function transfer() {
  const stack = await up();
  const samples = { import: [], commit: [], hydrate: [], clone: [] };
  for (let round = 0; round < ROUNDS; round++) {
    const root = sourceTree(10_000, `round ${round}`);
    const workspaceId = await stack.workspace();
    await run(root, "sh", "-c", "git init -q && git config gc.auto 0 && sync");
    samples.import.push(await timed(async () => stack.admin.workspaces.importArchive(workspaceId, await tarOf(root))));
    samples.commit.push(await timed(() => run(root, "sh", "-c", "git add -A && git commit -qm first")));

    // A server's repository is packed, and a clone from it shares no files with it.
    await run(root, "sh", "-c", "git repack -adq && sync");
    const sessionId = await stack.session(workspaceId);
    samples.hydrate.push(await timed(() => stack.exec(sessionId, "true")));
    samples.clone.push(await timed(() => run(directory(), "git", "clone", "-q", `file://${root}`, ".")));
  }
  compare("import of 10k files", summary(samples.import), ["`git add` and commit", summary(samples.commit)], 1.5);
  compare("cold hydrate of 10k files", summary(samples.hydrate), ["`git clone`", summary(samples.clone)], 2);
}
