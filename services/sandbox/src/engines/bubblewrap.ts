import { spawn } from "node:child_process";
import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { type Engine, RUNNER_COMMAND, type Runner, type SandboxSpec, sandboxUser } from "./engine.ts";

const SYSTEM_DIRECTORIES = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
/** What installed programs need of /etc. The rest of it describes the host. */
const SYSTEM_CONFIGURATION = ["/etc/alternatives", "/etc/ld.so.cache", "/etc/ssl/certs", "/etc/ssl/openssl.cnf"];
const DIAGNOSTIC_CHARS = 2000;
const INFO_FD = 3;

/** Sandboxes made of namespaces, with no daemon. Their programs are the host's, read-only. */
export class Bubblewrap implements Engine {
  readonly name = "bubblewrap";

  constructor(private readonly program: string = "bwrap") {}

  async start(spec: SandboxSpec): Promise<Runner> {
    const child = spawn(this.program, argumentsFor(spec), {
      env: { PATH: process.env.PATH },
      stdio: ["pipe", "pipe", "pipe", "pipe"],
    });
    let diagnostics = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      diagnostics = (diagnostics + text).slice(-DIAGNOSTIC_CHARS);
    });
    child.on("error", (error) => {
      diagnostics = error.message;
    });
    const ended = new Promise<string>((resolve) => child.on("close", () => resolve(diagnostics.trim())));
    const info = await json(child.stdio[INFO_FD] as Readable).catch(() => undefined);
    const init = (info as { "child-pid": number } | undefined)?.["child-pid"];
    return {
      stdin: child.stdin,
      stdout: child.stdout,
      ended,
      // The kernel ends a namespace's processes before it reports the death of its init.
      kill: () => {
        if (child.exitCode !== null || child.signalCode !== null) return;
        if (init && existsSync(`/proc/${init}`)) process.kill(init, "SIGKILL");
        else child.kill("SIGKILL");
      },
    };
  }

  advise(failure: string): string {
    if (failure.includes("ENOENT")) return "Install it with `sudo apt-get install bubblewrap`.";
    return (
      "It needs user namespaces. On Ubuntu, allow them with `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`; " +
      "on Debian, with `sudo sysctl -w kernel.unprivileged_userns_clone=1`. Inside a container, use the Docker engine instead."
    );
  }
}

function argumentsFor({ mounts, environment }: SandboxSpec): string[] {
  const { uid, gid, isWorker } = sandboxUser;
  // As root, bubblewrap needs no user namespace, and setpriv then gives up root before the runner starts.
  const identity = isWorker
    ? ["--unshare-user"]
    : ["SETUID", "SETGID", "SETPCAP"].flatMap((name) => ["--cap-add", `CAP_${name}`]);
  const demotion = [
    "setpriv",
    `--reuid=${uid}`,
    `--regid=${gid}`,
    "--clear-groups",
    "--inh-caps=-all",
    "--bounding-set=-all",
  ];
  return [
    [
      "--unshare-pid",
      "--unshare-net",
      "--unshare-ipc",
      "--unshare-uts",
      "--unshare-cgroup-try",
      "--hostname",
      "sandbox",
    ],
    ["--die-with-parent", "--new-session", "--info-fd", String(INFO_FD), "--cap-drop", "ALL", ...identity],
    ["/etc", "/etc/ssl", "/home", "/opt"].flatMap((path) => ["--perms", "0755", "--dir", path]),
    SYSTEM_DIRECTORIES.filter((path) => existsSync(path)).flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path],
    ),
    SYSTEM_CONFIGURATION.flatMap((path) => ["--ro-bind-try", path, path]),
    ["passwd", "group", "hosts"].flatMap((name) => ["--symlink", `/belay/${name}`, `/etc/${name}`]),
    nodeMounts(),
    ["--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--tmpfs", "/dev/shm"],
    ["--bind", mounts.workspace, "/workspace", "--bind", mounts.tmp, "/tmp", "--bind", mounts.home, "/home/agent"],
    ["--ro-bind", mounts.control, "/belay", "--remount-ro", "/", "--chdir", "/", "--clearenv"],
    ["--setenv", "PATH", "/opt/node/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"],
    Object.entries(environment).flatMap(([name, value]) => ["--setenv", name, value]),
    ["--", ...(isWorker ? [] : demotion), ...RUNNER_COMMAND],
  ].flat();
}

/** A Node that was installed outside /usr, by nvm for one, comes along with its npm and nothing else of its prefix. */
function nodeMounts(): string[] {
  const node = realpathSync(process.execPath);
  if (node.startsWith("/usr/")) return [];
  const npm = "lib/node_modules/npm";
  return [
    ["", "/bin", "/lib", "/lib/node_modules"].flatMap((path) => ["--perms", "0755", "--dir", `/opt/node${path}`]),
    ["--ro-bind", node, "/opt/node/bin/node", "--ro-bind-try", join(dirname(node), "..", npm), `/opt/node/${npm}`],
    ["npm", "npx"].flatMap((name) => ["--symlink", `../${npm}/bin/${name}-cli.js`, `/opt/node/bin/${name}`]),
  ].flat();
}
