import { randomUUID } from 'node:crypto';
import { messageOf } from '@spotbatch/protocol';
import { isFault } from '../errors.ts';
import { readWhole, type Store } from './store.ts';

export interface ProbeStep {
  step: 'write' | 'copy' | 'read' | 'list' | 'list uploads' | 'delete';
  ms: number;
  /** What went wrong and its remedy, or null. */
  problem: string | null;
}

/** Tries all that checkpoints need of a store, on two small objects. Steps that a failure makes pointless are left out. */
export async function probeStore(store: Store): Promise<ProbeStep[]> {
  // Both trees, since a policy may cover only one. No team's name begins with an underscore.
  const folder = `_probe/${randomUUID()}/`;
  const [first, second] = [`tmp/${folder}object`, `jobs/${folder}object`];
  const content = Buffer.from(folder);
  const steps: ProbeStep[] = [];
  const passes = async (step: ProbeStep['step'], action: () => Promise<unknown>) => {
    const began = performance.now();
    const problem = await action().then(() => null, messageOf);
    steps.push({ step, ms: performance.now() - began, problem });
    return problem === null;
  };
  const expect = (holds: boolean, what: string) => {
    if (!holds)
      throw new Error(`${store.url} ${what}. Use a store that shows each write at once, with no cache before it.`);
  };

  if (!(await passes('write', () => store.put(first, content)))) return steps;
  const key = (await passes('copy', () => store.copy({ key: first, size: content.length }, second))) ? second : first;
  await passes('read', async () => expect(content.equals(await readWhole(store, key)), 'returned other bytes'));
  await passes('list', async () => {
    const listed = await store.list(key.replace(/object$/, ''));
    expect(listed[0]?.key === key, 'does not list a new object');
  });
  await passes('list uploads', () => store.unfinished(`tmp/${folder}`));
  await passes('delete', async () => {
    await store.delete([first, second]);
    const outcome = await readWhole(store, key).catch((error: unknown) => error);
    if (outcome instanceof Error && !isFault(outcome, 'missing')) throw outcome;
    expect(outcome instanceof Error, 'still has a deleted object');
  });
  return steps;
}
