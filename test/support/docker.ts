import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { freemem, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import Dockerode from "dockerode";
import { baseArchive } from "./docker-image.ts";
import { GO_SETTINGS } from "./processes.ts";
import { needPackages, needRoot } from "./system.ts";

const MEMORY_NEEDED_BYTES = 8 * 2 ** 30;
const run = promisify(execFile);

/** The one image that a new engine has. See `baseArchive`. */
export const BASE_IMAGE = "belay-test-base";

/** Whether `startDocker` can work here. If it cannot, this says so aloud. It makes the image, which can outlast a hook's time-out. */
export async function needDocker(what) {
  return needRoot(what) && needPackages(what, ["docker.io", "debootstrap", "iproute2"]) && Boolean(await baseArchive());
}

/**
 * Starts a real engine that holds BASE_IMAGE. It has network, mount and process namespaces of its own, so it touches
 * no other engine, its containers reach nothing outside, and nothing of it outlives this process. `more` goes into its daemon.json.
 */
export async function startDocker(more = {}) {
  const archive = await baseArchive();
  const directory = mkdtempSync(join(tmpdir(), "belay-docker-"));
  const [socket, config, logFile] = ["docker.sock", "daemon.json", "log"].map((name) => join(directory, name));
  const host = `unix://${socket}`;
  const settings = {
    hosts: [host],
    // An image's many small files are written and removed much sooner in memory.
    "data-root": freemem() >= MEMORY_NEEDED_BYTES ? "/run/data" : join(directory, "data"),
    "storage-driver": "overlay2",
    "exec-opts": ["native.cgroupdriver=cgroupfs"],
    ...more,
  };
  writeFileSync(config, JSON.stringify(settings));

  // An empty /run hides the system's containerd, and takes the engine's pid file and run-time state.
  const script =
    'mount -t tmpfs -o size=100% run /run && ip link set lo up && exec docker-init -- dockerd --config-file "$0"';
  const namespaces = ["unshare", "--net", "--mount", "--pid", "--mount-proc", "--kill-child"];
  const log = openSync(logFile, "a");
  const daemon = spawn("setpriv", ["--pdeathsig=KILL", ...namespaces, "sh", "-c", script, config], {
    env: { PATH: "/usr/sbin:/usr/bin:/sbin:/bin", ...GO_SETTINGS },
    stdio: ["ignore", log, log],
  });
  const exited = once(daemon, "exit");
  const api = new Dockerode({ socketPath: socket, host: undefined });
  const environment = { DOCKER_HOST: host, DOCKER_CONFIG: join(directory, "client") };

  const engine = {
    socket,
    /** For DOCKER_HOST. */
    host,
    /** What a Docker client needs in order to use this engine and no other. */
    environment,
    /** A dockerode client. */
    api,
    /** Runs the `docker` command, and resolves to its output. */
    async cli(...args) {
      const options = { env: { PATH: "/usr/bin:/bin", ...environment }, maxBuffer: 2 ** 26 };
      return (await run("docker", args, options)).stdout.trim();
    },
    /**
     * Where the files of an image's top layer are. Putting many files there costs a fraction of sending them through
     * the engine, which packs, hashes and unpacks each. The image then runs and builds as any other, but cannot be saved.
     */
    async topLayerOf(image) {
      return `/proc/${daemon.pid}/root${(await api.getImage(image).inspect()).GraphDriver.Data.UpperDir}`;
    },
    /** Put before a command, this runs it where the engine's published ports are on 127.0.0.1. */
    enterNetwork: ["nsenter", `--net=/proc/${daemon.pid}/ns/net`],
    async stop() {
      // Removing the containers first also removes their control groups, which no namespace covers.
      const containers = await api.listContainers({ all: true }).catch(() => []);
      await Promise.allSettled(containers.map(({ Id }) => api.getContainer(Id).remove({ force: true })));
      daemon.kill("SIGKILL");
      await exited;
      await rm(directory, { recursive: true, force: true, maxRetries: 10 });
    },
  };
  try {
    while (!(await api.ping().catch(() => false))) {
      if (daemon.exitCode !== null) throw new Error(`dockerd did not start:\n${readFileSync(logFile, "utf8")}`);
      await sleep(50);
    }
    const path = "ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
    const seed = join(directory, "seed.tar");
    await run("tar", ["-cf", seed, "--no-recursion", "-C", "/", "etc"]);
    await engine.cli("import", "--change", path, seed, BASE_IMAGE);
    await run("tar", ["-xf", archive, "--numeric-owner", "-C", await engine.topLayerOf(BASE_IMAGE)]);
    return engine;
  } catch (error) {
    await engine.stop();
    throw error;
  }
}
