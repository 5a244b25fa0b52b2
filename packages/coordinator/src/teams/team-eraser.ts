import { setTimeout as sleep } from 'node:timers/promises';
import { listTeamObjects } from '@spotbatch/checkpoint';
import { messageOf, SpotbatchError } from '@spotbatch/protocol';
import type { Logger } from '@spotbatch/runtime';
import type { Stores } from '../stores.ts';
import { eraseCheckpoints } from '../sweep/retention.ts';
import type { DeletedTeam } from './deleted-team.ts';

/** How long a request waits. The erasing goes on after that, and a repeat of the request joins it. */
const WAIT_MS = 5000;

/** Erases what a deleted team has left in Redis and in the store, so that a new team of its name starts empty. */
export class TeamEraser {
  readonly #stores: Stores;
  readonly #log: Logger;
  readonly #underWay = new Map<string, Promise<void>>();

  constructor(stores: Stores, log: Logger) {
    this.#stores = stores;
    this.#log = log;
  }

  async erase(team: DeletedTeam): Promise<void> {
    const key = `${team.name} ${team.marker}`;
    const erasing = this.#underWay.get(key) ?? this.#run(team).finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, erasing);
    if ((await Promise.race([erasing, sleep(WAIT_MS, 'late', { ref: false })])) !== 'late') return;
    const message = `What the deleted team "${team.name}" left is still being erased. Try again in a moment.`;
    throw new SpotbatchError('unavailable', message);
  }

  async #run(team: DeletedTeam): Promise<void> {
    const { own } = this.#stores;
    try {
      await team.erase((job) => eraseCheckpoints(this.#stores, job));
      // `resumeFrom` also finds the checkpoints of jobs that Redis has lost.
      if (own)
        await team.eraseAll(
          () => listTeamObjects(own, team.name),
          (keys) => own.delete(keys),
        );
      this.#log.info({ team: team.name }, 'erased what a deleted team left');
    } catch (error) {
      this.#log.warn({ team: team.name, reason: messageOf(error) }, 'cannot erase what a deleted team left yet');
      throw error;
    }
  }
}
