const ENDING_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'];

/**
 * Keeps the signals that ask a process to end from the task's own handlers, until the runner retires. An init system signals
 * all of a service's processes at once, and a handler that exited then would take the attempts' last saves with it.
 * `release` gives the handlers their SIGTERM, and returns whether there are any.
 */
export function holdSignals(onSignal: () => void): { release(): boolean } {
  const emit = process.emit.bind(process) as (event: string, ...args: unknown[]) => boolean;
  const keepAlive = () => {};
  let isHolding = true;
  // Node binds `emit` when a signal gets its first listener, so this must come before that.
  process.emit = ((event: string, ...args: unknown[]) => {
    if (!isHolding || !ENDING_SIGNALS.includes(event)) return emit(event, ...args);
    onSignal();
    return true;
  }) as typeof process.emit;
  for (const signal of ENDING_SIGNALS) process.on(signal, keepAlive);
  return {
    release() {
      isHolding = false;
      for (const signal of ENDING_SIGNALS) process.off(signal, keepAlive);
      return process.emit('SIGTERM', 'SIGTERM');
    },
  };
}
