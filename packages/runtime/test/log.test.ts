import { afterEach, expect, test, vi } from 'vitest';
import { createLogger, relayLogger, settingsOf, writeLine } from '../src/index.ts';

afterEach(() => void vi.unstubAllEnvs());

function openLog(level = 'info') {
  vi.stubEnv('SPOTBATCH_LOG_LEVEL', level);
  const lines = [];
  return { lines, log: createLogger('worker', { write: (line) => void lines.push(JSON.parse(line)) }) };
}

const SECRETS = { token: 'a-secret', redis: { password: 'a-secret' }, headers: { authorization: 'a-secret' } };

test('secrets are left out of a line, one level down too', () => {
  const { log, lines } = openLog();
  log.info({ ...SECRETS, job: 'j' }, 'connected');
  expect(lines).toMatchObject([{ service: 'worker', job: 'j', msg: 'connected' }]);
  expect(JSON.stringify(lines)).not.toContain('a-secret');
});

test("a child process's lines reach the parent's log, with the parent's level, fields and secrecy", () => {
  const { log, lines } = openLog('warn');
  const settings = JSON.parse(JSON.stringify(settingsOf(log.child({ worker: 'w1' }))));
  const relayed = relayLogger(settings, (line) => writeLine(log, line));
  relayed.info('too low');
  relayed.warn(SECRETS, 'slow');
  expect(lines).toMatchObject([{ service: 'worker', worker: 'w1', msg: 'slow' }]);
  expect(JSON.stringify(lines)).not.toContain('a-secret');
});

test('an unknown level is refused, with the levels that there are', () => {
  expect(() => openLog('verbose')).toThrow(/SPOTBATCH_LOG_LEVEL is "verbose". Use one of trace, debug/);
});
