import type { Program } from '../programs/prepare.ts';
import type { PreparedTask } from './prepare.ts';

/** What the dispatcher knows of a task. It is plain data, as the task itself is loaded only in runners. */
export interface TaskDescription
  extends Pick<PreparedTask, 'name' | 'lease' | 'stopTimeout' | 'exclusive' | 'onError' | 'checkpoint'> {
  isProgram: boolean;
  /** Set for a program that needs none of the task file's code, as one with a schema does. */
  program: Program | undefined;
}

export function describeTask(task: PreparedTask): TaskDescription {
  const { name, lease, stopTimeout, exclusive, onError, checkpoint, program, item, params } = task;
  const options = { name, lease, stopTimeout, exclusive, onError, checkpoint };
  return { ...options, isProgram: program !== undefined, program: item || params ? undefined : program };
}
