import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ensureProgram } from "../../infra/src/setup/programs.ts";
import { Daemon } from "../../infra/src/stack/daemon.ts";
import { freePort, LOOPBACK } from "../../infra/src/stack/ports.ts";
import { localPostgres } from "../../infra/src/stack/postgres.ts";
import { commandOf, RELEASE } from "../bench/rig.ts";
import { BASE_IMAGE, startDocker } from "../support/docker.ts";
import { MALLOC_SETTINGS } from "../support/processes.ts";
import { s3Server } from "../support/s3.ts";
import { startLink } from "./link.ts";
import { Member } from "./member.ts";
import { formCluster, natsNodes } from "./nats-nodes.ts";
import { smallDisk } from "./small-disk.ts";
import { createWitness } from "./witness.ts";

export const SERVICES = ["store", "sandbox", "bash-tool", "agent", "gateway"];
const BELAY = fileURLToPath(new URL("../../dist/bin/belay.js", import.meta.url));
const TOKEN = "the-admin-token-of-a-fault-run";
const BUCKET = "faults";
/** About ten seconds, so that folds and readers cross from the stream into the archive all the time. */
const RETENTION_HOURS = "0.003";

/**
 * NATS, Postgres and replicas of the built services, each a process whose every connection passes a proxy of its own.
 * With the path of `minio`, file contents are in S3. With `fullDisk`, NATS, Postgres and each worker have a disk that can be
 * filled. With `docker`, the last worker runs on Docker. With `upgrade`, the services start on the release's build.
 */
export async function startInstallation(options) {
  const { directory, environment, replicas = 2, natsCount = 1, minio, fullDisk, docker, upgrade } = options;
  const release = upgrade && commandOf(RELEASE);
  const crashes = [];
  function onRestart(line) {
    if (!members.some(({ name, mayDie }) => mayDie && line.startsWith(`${name} `))) crashes.push(line);
  }
  const witness = await createWitness(directory);
  const nats = await natsNodes(directory, natsCount, onRestart);
  const database = {
    program: await ensureProgram("postgres"),
    directory: join(directory, "postgres"),
    logFile: join(directory, "postgres.log"),
    port: await freePort(),
    password: "faults",
    onRestart,
  };
  const members = [...nats, new Member("postgres", "postgres", async () => (await localPostgres(database)).daemon)];
  const s3 = minio ? await s3Server(minio, directory, onRestart) : undefined;
  if (s3) members.push(new Member("s3", "s3", s3.daemon));

  async function service(role, name) {
    const port = await freePort();
    const links = {
      nats: await Promise.all(nats.map((node) => startLink(node.port))),
      ...(role === "store" && { postgres: [await startLink(database.port)] }),
      ...(role === "store" && s3 && { s3: [await startLink(s3.port)] }),
      ...(role === "gateway" && { clients: [await startLink(port)] }),
    };
    const settings = {
      BELAY_NATS_URL: links.nats.map((link) => `nats://${LOOPBACK}:${link.port}`).join(","),
      BELAY_DATABASE_URL: links.postgres && `postgres://belay:faults@${LOOPBACK}:${links.postgres[0].port}/postgres`,
      ...(links.s3 && s3.environment(BUCKET, links.s3[0].port)),
      BELAY_STREAM_REPLICAS: String(natsCount),
      BELAY_STREAM_RETENTION_HOURS: RETENTION_HOURS,
      BELAY_SECRET_KEY: "0".repeat(64),
      BELAY_ADMIN_TOKEN: TOKEN,
      BELAY_PORT: String(port),
      BELAY_SANDBOX: "bubblewrap",
      BELAY_SANDBOX_ROOT: join(directory, name),
      BELAY_BUBBLEWRAP: witness.bubblewrap,
    };
    const onDocker = () =>
      engine &&
      name === `sandbox-${replicas}` && {
        BELAY_SANDBOX: "docker",
        BELAY_SANDBOX_IMAGE: BASE_IMAGE,
        DOCKER_HOST: engine.host,
      };
    const launch = () =>
      new Daemon({
        name,
        command: [process.execPath, member.isOld ? release : BELAY, "serve", role],
        environment: { ...MALLOC_SETTINGS, ...environment, ...settings, ...onDocker() },
        logFile: join(directory, `${name}.log`),
        stopSignal: "SIGTERM",
        onRestart,
      });
    const member = Object.assign(new Member(role, name, launch), { links, isOld: upgrade });
    return member;
  }
  for (const role of SERVICES) for (let n = 1; n <= replicas; n++) members.push(await service(role, `${role}-${n}`));

  const withRole = (...roles) => members.filter(({ role }) => roles.includes(role));
  if (fullDisk)
    for (const member of withRole("nats", "postgres", "sandbox")) member.disk = smallDisk(join(directory, member.name));
  // The engine sees only the mounts that were there when it started.
  const engine = docker && (await startDocker(witness.docker));

  /** Nothing is kept, so only Postgres, which must give back its shared memory, is asked nicely. */
  async function stop() {
    await Promise.all(members.map((member) => (member.role === "postgres" ? member.stop() : member.kill())));
    for (const link of members.flatMap(({ links }) => Object.values(links).flat())) link.close();
    if (engine) await engine.stop();
    for (const { disk } of members) disk?.remove();
  }
  const giveUp = (error) => stop().then(() => Promise.reject(error));
  async function start(...roles) {
    const results = await Promise.allSettled(withRole(...roles).map((member) => member.start()));
    const failure = results.find(({ reason }) => reason);
    if (failure) await giveUp(failure.reason);
  }
  await start("nats", "postgres", "s3");
  await formCluster(nats).catch(giveUp);
  await start(...SERVICES);
  const bucket = await s3?.bucket(BUCKET).catch(giveUp);
  const urls = withRole("gateway").map(({ links }) => `http://${LOOPBACK}:${links.clients[0].port}`);
  return { urls, token: TOKEN, withRole, crashes, witness, bucket, stop };
}
