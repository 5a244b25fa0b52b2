import { ERROR_STATUS } from '@spotbatch/protocol';
import { expect, test } from 'vitest';
import { exitCodeFor } from '../src/exit-codes.ts';

test("every error code has its documented exit code, and none has a failed job's", () => {
  const byExitCode = {};
  for (const code of Object.keys(ERROR_STATUS))
    byExitCode[exitCodeFor(code)] = [...(byExitCode[exitCodeFor(code)] ?? []), code];
  expect(byExitCode).toEqual({
    2: ['invalid_input', 'unauthorized', 'forbidden', 'not_found', 'too_large', 'newer_format', 'bad_setting'],
    3: ['unavailable', 'unreachable', 'timeout'],
    4: ['conflict', 'wrong_state', 'exclusive_held', 'over_cap', 'rate_limited'],
    70: ['internal'],
  });
});
