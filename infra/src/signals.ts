/** Aborts at the first SIGINT, SIGTERM or SIGHUP. Later ones are ignored, so that cleaning up is not cut short. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => controller.abort());
  return controller.signal;
}

export function aborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) =>
    signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve(), { once: true }),
  );
}

export const INTERRUPTED_EXIT_CODE = 130;
