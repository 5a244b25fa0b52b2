const origin = Number(process.hrtime.bigint()) / 1e6 - performance.now();

/** Monotonic milliseconds, the same in every process of the machine. */
export const now = (): number => origin + performance.now();

/** A time that never comes. */
export const NEVER = Number.POSITIVE_INFINITY;
