/** Leftovers that show no sign of work for this long are idle. */
export const IDLE_MS = 5000;
/** Leftovers that only ever do a little, as a monitor or a heartbeat does, are waited for this long. */
export const LIGHT_WORK_MS = 30_000;
/** Over `IDLE_MS`, any of these is real work. On a crowded machine, a process can be runnable and get little time. */
const REAL_WORK = { cpuMs: IDLE_MS / 20, bytes: 16 * IDLE_MS, runnableShare: 0.5 };

/** One look at a process that has outlived its program. The figures are its totals so far. */
export interface Usage {
  pid: number;
  cpuMs: number;
  bytes: number;
  isRunnable: boolean;
}

/** Judges whether the processes that a program left behind are still working, so that its outcome must wait for them. */
export class Leftovers {
  #before = new Map<number, Usage>();
  #window = { ms: 0, cpuMs: 0, bytes: 0, runnableMs: 0 };
  #idleMs = 0;
  #lightMs = 0;

  /** Takes a look that comes `ms` after the last. */
  areWorking(usages: Usage[], ms: number): boolean {
    const window = this.#window;
    let hasStirred = usages.length !== this.#before.size;
    for (const { pid, cpuMs, bytes } of usages) {
      const before = this.#before.get(pid);
      hasStirred ||= cpuMs !== before?.cpuMs || bytes !== before.bytes;
      if (!before) continue;
      window.cpuMs += cpuMs - before.cpuMs;
      window.bytes += bytes - before.bytes;
    }
    this.#before = new Map(usages.map((usage) => [usage.pid, usage]));
    const isRunnable = usages.some((usage) => usage.isRunnable);
    if (isRunnable) window.runnableMs += ms;
    window.ms += ms;
    this.#idleMs = hasStirred || isRunnable ? 0 : this.#idleMs + ms;
    this.#lightMs += ms;
    if (window.ms >= IDLE_MS) {
      const isRunnableMostly = window.runnableMs >= REAL_WORK.runnableShare * window.ms;
      if (window.cpuMs >= REAL_WORK.cpuMs || window.bytes >= REAL_WORK.bytes || isRunnableMostly) this.#lightMs = 0;
      this.#window = { ms: 0, cpuMs: 0, bytes: 0, runnableMs: 0 };
    }
    return this.#idleMs < IDLE_MS && this.#lightMs < LIGHT_WORK_MS;
  }
}
