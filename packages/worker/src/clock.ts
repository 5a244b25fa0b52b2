const origin = Number(process.hrtime.bigint()) / 1e6 - performance.now();

/** Monotonic milliseconds, the same in every thread of the process. */
export const now = (): number => origin + performance.now();

export const NEVER = Number.POSITIVE_INFINITY;
