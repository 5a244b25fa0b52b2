import type { TaskError } from '@spotbatch/protocol';

const MEANINGS: Partial<Record<NodeJS.Signals, string>> = {
  SIGABRT: ", as Node is when its heap is out of memory. The worker's standard error has the details",
  SIGKILL: ', as by the kernel when the machine is out of memory',
  SIGSEGV: ', a segmentation fault in native code',
};

/** Why a runner's process ended, where it could not say so itself. */
export function describeExit(code: number | null, signal: NodeJS.Signals | null): TaskError {
  if (!signal)
    return { name: 'RunnerExit', code: 'runner_exit', message: `The task's process exited with code ${code}` };
  return {
    name: 'RunnerCrash',
    code: signal,
    message: `The task's process was ended by ${signal}${MEANINGS[signal] ?? ''}`,
  };
}
