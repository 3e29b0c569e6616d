import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { messageOf } from "@belay/protocol";
import type Dockerode from "dockerode";
import { RUNNER_FILES } from "../mounts.ts";

/** Built from runner/Dockerfile. Change the tag with that file, so that workers build it again. */
export const DEFAULT_IMAGE = "belay-sandbox:1";
const FETCH_TIMEOUT_MS = 15 * 60_000;

export function hasStatus(error: unknown, status: number): boolean {
  return (error as { statusCode?: number }).statusCode === status;
}

/** Gets the engine the images that it lacks, each once however many sandboxes wait for it. */
export class Images {
  private readonly fetching = new Map<string, Promise<void>>();

  constructor(
    private readonly api: Dockerode,
    private readonly closing: AbortSignal,
  ) {}

  has(image: string): Promise<boolean> {
    return this.api
      .getImage(image)
      .inspect()
      .then(
        () => true,
        (error: unknown) => (hasStatus(error, 404) ? false : Promise.reject(error)),
      );
  }

  fetch(image: string): Promise<void> {
    const fetched = this.fetching.get(image) ?? this.buildOrPull(image).finally(() => this.fetching.delete(image));
    this.fetching.set(image, fetched);
    return fetched;
  }

  private async buildOrPull(image: string): Promise<void> {
    const { api } = this;
    const abortSignal = AbortSignal.any([this.closing, AbortSignal.timeout(FETCH_TIMEOUT_MS)]);
    const isBuilt = image === DEFAULT_IMAGE;
    try {
      const context = { context: fileURLToPath(RUNNER_FILES), src: ["Dockerfile"] };
      const progress = await (isBuilt
        ? api.buildImage(context, { t: image, forcerm: true, abortSignal })
        : api.pull(image, { abortSignal }));
      const steps: { error?: string }[] = await promisify(api.modem.followProgress.bind(api.modem))(progress);
      const failure = steps.find(({ error }) => error)?.error;
      if (failure) throw new Error(failure);
    } catch (error) {
      throw new Error(
        `the image ${image} is not on the engine, and could not be ${isBuilt ? "built" : "pulled"} (${messageOf(error).trim()})`,
      );
    }
  }
}
