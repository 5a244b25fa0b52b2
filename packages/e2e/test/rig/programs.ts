// Programs for programs.test.ts. Those that wait print "pids LEADER CHILD" once they are set up.
import { command } from 'spotbatch/worker';

const shell = (script: string, options = {}) =>
  command({ program: 'sh', args: ['-c', `cd "$SPOTBATCH_CONTROL"; ${script}`], lease: '3s', ...options });

/** The first attempt waits, with a child. Any later one succeeds. */
const WAIT = '[ "$SPOTBATCH_ATTEMPT" = 1 ] || exit 0; sleep 600 & echo pids $$ $!';
const awaiting = (file: string) => `until [ -e ${file} ]; do sleep 0.02; done`;

export default {
  ignoresSigterm: shell(`trap "" TERM; echo 25% of the way > progress; ${WAIT}; wait`, { stopTimeout: '2s' }),
  hasStopSignal: shell(`trap "exit 0" TERM; ${WAIT}; wait`, { stopSignal: 'SIGTERM' }),
  ignoresStop: shell(`${WAIT}; ${awaiting('"$SPOTBATCH_ITEM"')}`),
  leavesOnStop: shell(`${WAIT}; ${awaiting('stop')}; [ "$SPOTBATCH_ITEM" = leaves ] || touch done`, {
    resumable: true,
  }),
  slowWriter: shell(`${awaiting('save')}; mv save saving; sleep 0.6; touch saving/state; mv saving saved; sleep 600`, {
    resumable: true,
    stopTimeout: '1s',
  }),
  /** Each attempt writes 20 files, of which one differs from those of the attempt before, and then fails. */
  shards: shell(
    `mkdir saving; for n in $(seq 20); do yes $n | head -c 50000 > saving/$n; done
     yes "attempt $SPOTBATCH_ATTEMPT" | head -c 50000 > saving/1; mv saving saved; exit 1`,
    { resumable: true },
  ),
  savesAndReports: shell(`mkdir saving; date > saving/state; mv saving saved; echo 0.5 > progress; ${WAIT}; wait`, {
    resumable: true,
  }),
  exiting: shell('exit $SPOTBATCH_ITEM', {
    onError: [
      { exitCodes: [2], action: 'fail-unit' },
      { exitCodes: [3], action: 'fail-job' },
      { exitCodes: [75], action: 'retry-free', times: 2 },
    ],
  }),
  /** This program exits quietly on SIGTERM, as many trainers do. Its item is the exit code, or `done`. */
  exitsOnSigterm: shell(
    `trap '[ "$SPOTBATCH_ITEM" != done ] || { touch done; exit 0; }; exit $SPOTBATCH_ITEM' TERM; ${WAIT}; wait`,
  ),
  resumableExitsOnSigterm: shell(`trap 'exit 0' TERM; ${WAIT}; wait`, { resumable: true }),
  crashingOnStop: shell(`${WAIT}; ${awaiting('stop')}; exit 1`, { resumable: true }),
  /** Its child has a session of its own, and its grandchild has lost its parent too. */
  leavesItsGroup: shell(
    `[ "$SPOTBATCH_ATTEMPT" = 1 ] || exit 0
    setsid sleep 600 & first=$!; echo pids $first $(setsid sh -c 'sleep 600 >/dev/null & echo $!'); wait`,
    { stopTimeout: '1s' },
  ),
  lastSave: shell('mkdir saving; head -c 20000000 /dev/urandom > saving/model; mv saving saved', { resumable: true }),
  /** It is done, but a filter that it started is still at work. The filter prints once the program has gone. */
  leavesAFilter: shell(
    `sh -c 'while kill -0 $0; do :; done 2>/dev/null; echo pids $$ $$; while :; do :; done' $$ & touch done`,
  ),
  neverSaves: shell('sleep 600', { resumable: true }),
  checked: shell(`${WAIT}; wait`, { stopTimeout: '1s', params: { '~standard': { validate: (value) => ({ value }) } } }),
};
