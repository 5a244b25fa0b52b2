/**
 * Waits at most `ms` for `work`, and says whether the work succeeded by then. Slower work is not cancelled. This never
 * throws, and leaves no timer behind.
 */
export function succeedsWithin(ms: number, work: () => unknown): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    Promise.resolve()
      .then(work)
      .then(
        () => resolve(true),
        () => resolve(false),
      )
      .finally(() => clearTimeout(timer));
  });
}
