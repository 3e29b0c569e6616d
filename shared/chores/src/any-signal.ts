/**
 * As `AbortSignal.any`, until `release` is called. Node keeps a signal from `AbortSignal.any` for as long as it has a
 * listener, and the SDKs never remove theirs.
 */
export function anySignal(sources: AbortSignal[]): { signal: AbortSignal; release(): void } {
  const controller = new AbortController();
  const check = (): void => {
    const aborted = sources.find((source) => source.aborted);
    if (aborted) controller.abort(aborted.reason);
  };
  for (const source of sources) source.addEventListener("abort", check);
  check();
  return {
    signal: controller.signal,
    release() {
      for (const source of sources) source.removeEventListener("abort", check);
    },
  };
}
