import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { parse } from "yaml";
import { cacheDirectory, ensureProgram } from "../../../infra/src/setup/programs.ts";
import { ROOT } from "../../support/cli.ts";
import { BASE_IMAGE } from "../../support/docker.ts";
import { scratchDirectory } from "../../support/scratch.ts";
import { cannotTest } from "../../support/system.ts";

const run = promisify(execFile);
const [PNPM] = /pnpm@[\d.]+/.exec(readFileSync(join(ROOT, "infra/scripts/install.sh"), "utf8"));

/** The part of the official image's contract that Belay relies on. */
const POSTGRES_ENTRYPOINT = `#!/bin/bash -eu
if [ ! -s "$PGDATA/PG_VERSION" ]; then
  password=\${POSTGRES_PASSWORD:-$(cat "$POSTGRES_PASSWORD_FILE")}
  initdb --username "$POSTGRES_USER" --pwfile <(echo "$password") --encoding UTF8 --no-sync
  echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
  echo "listen_addresses = '*'" >>"$PGDATA/postgresql.conf"
  echo "create database $POSTGRES_USER" | postgres --single postgres
fi
exec "$@"
`;
const PG_ISREADY = '#!/bin/sh\nexec grep -q ^ready "$PGDATA/postmaster.pid"\n';
const WGET = '#!/bin/sh\nfor url; do :; done\nexec curl --fail --silent --output /dev/null "$url"\n';

/** The Compose plugin's file, from the system's Docker or from conda-forge. Nothing, said aloud, if neither has it. */
export async function composePlugin() {
  const prefix = join(cacheDirectory(), "docker-compose");
  const installed = join(prefix, "bin/docker-compose");
  const found = ["/usr/libexec/docker/cli-plugins/docker-compose", installed].find((path) => existsSync(path));
  if (found) return found;
  return run("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", "docker-compose"]).then(
    () => installed,
    (error) => void cannotTest("Compose", `Install docker-compose-plugin or micromamba (${error.message.trim()})`),
  );
}

/** Stand-ins for the three official images, made of this machine's programs, since the engine can reach no registry. */
export async function makeImages(engine) {
  /** `script` runs in the base image, with each of `mounts` at /mnt/<name>. */
  async function derive(name, mounts, script, ...changes) {
    const volumes = Object.entries(mounts).flatMap(([at, path]) => ["-v", `${path}:/mnt/${at}:ro`]);
    await engine.cli("run", "--name", name, "--network=none", ...volumes, BASE_IMAGE, "sh", "-euc", script);
    await engine.cli("commit", ...changes.flatMap((change) => ["--change", change]), name, name);
    await engine.cli("rm", name);
    return name;
  }
  const [nats, postgres] = [await ensureProgram("nats-server"), await ensureProgram("postgres")];
  const scripts = scratchDirectory({ wget: WGET, entrypoint: POSTGRES_ENTRYPOINT, pg_isready: PG_ISREADY });
  const bin = dirname(realpathSync(postgres.path));
  const version = bin.split("/").at(-2);

  const [NODE_IMAGE, NATS_IMAGE, POSTGRES_IMAGE] = await Promise.all([
    derive(
      "test-node",
      { pnpm: await homeOfPnpm() },
      `mkdir -p /pnpm/v10 && cp -a /mnt/pnpm /opt
       # npx asks the registry, unless a program has the very name that it was given.
       ln -s /opt/pnpm/bin/pnpm.cjs /usr/local/bin/${PNPM}
       printf 'offline=true\\nstore-dir=/pnpm\\npackage-import-method=copy\\nverify-store-integrity=false\\nupdate-notifier=false\\n' >/root/.npmrc`,
      "CMD []",
    ),
    derive(
      "test-nats",
      { "nats-server": nats.path, scripts },
      "install /mnt/nats-server /mnt/scripts/wget /usr/local/bin",
      'ENTRYPOINT ["nats-server"]',
    ),
    derive(
      "test-postgres",
      { scripts, usr: join(bin, "../../../.."), libraries: await librariesOf(bin, postgres.environment) },
      `mkdir -p /usr/lib/postgresql/${version} /usr/share/postgresql
       cp -a /mnt/usr/lib/postgresql/${version}/bin /mnt/usr/lib/postgresql/${version}/lib /usr/lib/postgresql/${version}
       cp -a /mnt/usr/share/postgresql/${version} /usr/share/postgresql
       cp -n /mnt/libraries/* /usr/lib/*-linux-gnu/ && ldconfig
       install /mnt/scripts/entrypoint /usr/local/bin
       install /mnt/scripts/pg_isready /usr/lib/postgresql/${version}/bin
       useradd --uid 999 postgres
       install -d -o postgres -g postgres -m 700 /var/lib/postgresql/data
       install -d -o postgres -m 3777 /var/run/postgresql`,
      `ENV PGDATA=/var/lib/postgresql/data PATH=/usr/lib/postgresql/${version}/bin:/usr/local/bin:/usr/bin:/bin`,
      "USER postgres",
      'ENTRYPOINT ["entrypoint"]',
      'CMD ["postgres"]',
    ),
  ]);
  await lendStore(join(await engine.topLayerOf(NODE_IMAGE), "pnpm/v10"));
  return { NODE_IMAGE, NATS_IMAGE, POSTGRES_IMAGE };
}

async function librariesOf(bin, environment) {
  const directory = scratchDirectory();
  const programs = ["postgres", "initdb"].map((name) => join(bin, name));
  const { stdout } = await run("ldd", programs, { env: { PATH: process.env.PATH, ...environment } });
  for (const [, name, path] of stdout.matchAll(/(\S+) => (\/\S+)/g))
    cpSync(realpathSync(path), join(directory, name), { force: false });
  return directory;
}

async function homeOfPnpm() {
  // In the project, npx would first read every package that is installed.
  const cwd = scratchDirectory();
  const { stdout } = await run("npx", ["--yes", "--package", PNPM, "--call", "command -v pnpm"], { cwd });
  return join(realpathSync(stdout.trim()), "../..");
}

/** With these files of pnpm's store, the Dockerfile's own install works offline. No container can write to a layer. */
async function lendStore(target) {
  const store = parse(readFileSync(join(ROOT, "node_modules/.modules.yaml"), "utf8")).storeDir;
  const locked = parse(readFileSync(join(ROOT, "pnpm-lock.yaml"), "utf8")).packages;
  const hexOf = (integrity) => Buffer.from(integrity.split("-")[1], "base64").toString("hex");
  const installed = readdirSync(join(ROOT, "node_modules/.pnpm"));
  const files = new Set();
  for (const [id, { resolution }] of Object.entries(locked)) {
    const name = id.replace("/", "+");
    // The others are for other platforms.
    if (!installed.some((each) => each.startsWith(name.slice(0, 80)))) continue;
    const hex = hexOf(resolution.integrity);
    const index = `index/${hex.slice(0, 2)}/${hex.slice(2, 64)}-${name}.json`;
    files.add(index);
    for (const { integrity, mode } of Object.values(JSON.parse(readFileSync(join(store, index), "utf8")).files))
      files.add(`files/${hexOf(integrity).replace(/^../, "$&/")}${mode & 0o111 ? "-exec" : ""}`);
  }
  const list = join(scratchDirectory({ list: [...files].join("\n") }), "list");
  const link = statSync(store).dev === statSync(target).dev ? ["--link"] : [];
  await run("xargs", ["--arg-file", list, "cp", ...link, "--parents", "--target-directory", target], { cwd: store });
}
