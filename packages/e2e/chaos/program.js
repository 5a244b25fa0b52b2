// The one-shot program of a chaos run. Its argument is its worker's pid.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runRecorded, work } from './work.js';

const { env, argv } = process;
const unit = {
  jobId: env.SPOTBATCH_JOB_ID,
  index: Number(env.SPOTBATCH_INDEX),
  attempt: Number(env.SPOTBATCH_ATTEMPT),
  fence: Number(env.SPOTBATCH_FENCE),
  params: JSON.parse(env.SPOTBATCH_PARAMS),
};

try {
  const result = await runRecorded(work, unit, { worker: Number(argv[2]) });
  writeFileSync(join(env.SPOTBATCH_CONTROL, 'result.json'), JSON.stringify(result));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
