import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { paginateListObjectsV2, S3 } from "@aws-sdk/client-s3";
import { Daemon } from "../../infra/src/stack/daemon.ts";
import { freePort, LOOPBACK } from "../../infra/src/stack/ports.ts";
import { GO_SETTINGS } from "./processes.ts";
import { fromCondaForge } from "./programs.ts";

const credentials = { accessKeyId: "belay-test", secretAccessKey: "the-secret-of-a-test" };

/** The path of MinIO's server, or false after saying that `what` goes untested. */
export async function needS3(what) {
  const bin = await fromCondaForge(what, "minio", ["minio-server"]);
  return bin && join(bin, "minio");
}

/** MinIO on a private port. Each call of `daemon` gives one more life of it, not yet started. */
export async function s3Server(program, directory, onRestart = undefined) {
  const [port, data] = [await freePort(), join(directory, "s3")];
  const endpoint = `http://${LOOPBACK}:${port}`;
  mkdirSync(data);
  const client = new S3({ endpoint, credentials, region: "us-east-1", forcePathStyle: true, defaultsMode: "standard" });
  /** The variables that lead a store to a bucket, by the server's own port or through a proxy's. */
  const environment = (bucket, through = port) => ({
    BELAY_BLOBS: `s3://${bucket}/some/prefix`,
    AWS_ENDPOINT_URL: `http://${LOOPBACK}:${through}`,
    AWS_ACCESS_KEY_ID: credentials.accessKeyId,
    AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    AWS_EC2_METADATA_DISABLED: "true",
  });
  return {
    port,
    environment,
    daemon: () =>
      new Daemon({
        name: "minio",
        command: [program, "server", "--quiet", "--address", `${LOOPBACK}:${port}`, data],
        environment: {
          HOME: directory,
          MINIO_ROOT_USER: credentials.accessKeyId,
          MINIO_ROOT_PASSWORD: credentials.secretAccessKey,
          MINIO_BROWSER: "off",
          MINIO_UPDATE: "off",
          ...GO_SETTINGS,
        },
        logFile: join(directory, "s3.log"),
        stopSignal: "SIGTERM",
        isReady: () =>
          fetch(`${endpoint}/minio/health/cluster`).then(
            ({ ok }) => ok,
            () => false,
          ),
        onRestart,
      }),

    async bucket(Bucket) {
      await client.createBucket({ Bucket });
      return {
        environment: environment(Bucket),
        async keys() {
          const keys = [];
          for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket }))
            keys.push(...Contents.map(({ Key }) => Key));
          return keys;
        },
        read: async (Key) => Buffer.from(await (await client.getObject({ Bucket, Key })).Body.transformToByteArray()),
        write: (Key, Body) => client.putObject({ Bucket, Key, Body }),
        remove: (Key) => client.deleteObject({ Bucket, Key }),
      };
    },
  };
}
