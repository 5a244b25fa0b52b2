import { expect, test } from 'vitest';
import { ACCESS, authorise } from '../src/api/access.ts';
import { authenticator, callersFromSettings } from '../src/api/auth.ts';

/** No ledger is given, as a token that is a setting must work while Redis is down. */
const authenticate = (settings, header) => authenticator(callersFromSettings(settings), undefined)(header);

function isAllowed(caller, access) {
  try {
    authorise(caller, access);
    return true;
  } catch ({ code }) {
    expect(code).toBe('forbidden');
    return false;
  }
}

test.each([
  [{ token: 'one' }, 'Bearer one', 'default', 'view submit operate'],
  [{ token: 'one\n', adminToken: ' ' }, 'bearer  one', 'default', 'view submit operate'],
  [{ token: 'one', adminToken: 'two' }, 'Bearer one', 'default', 'view submit'],
  [{ token: 'one', adminToken: 'two' }, 'Bearer two', null, 'view submit operate admin'],
])('with the settings %j, %j is of the team %s and may: %s', async (settings, header, team, allowed) => {
  const caller = await authenticate(settings, header);
  expect(caller.team).toBe(team);
  expect(Object.keys(ACCESS).filter((access) => isAllowed(caller, access))).toEqual(allowed.split(' '));
});

test.each([undefined, 'one', 'Basic one', 'Bearer   ', 'Bearer ONE'])('the header %j is refused', async (header) => {
  await expect(authenticate({ token: 'one', adminToken: ' ' }, header)).rejects.toMatchObject({ code: 'unauthorized' });
});

test('a coordinator whose tokens are blank does not start', () => {
  expect(() => callersFromSettings({ token: ' \n', adminToken: '' })).toThrow(/needs a token. Set SPOTBATCH_TOKEN/);
});
