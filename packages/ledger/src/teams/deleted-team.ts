import { SpotbatchError } from '@spotbatch/protocol/errors';
import { hasEnded } from '@spotbatch/protocol/states';
import { Webhooks } from '../events/webhooks.ts';
import type { Intent } from '../jobs/catalog.ts';
import { control } from '../jobs/control.ts';
import { readJob, type StoredJob } from '../jobs/stored-job.ts';
import type { Upkeep } from '../jobs/upkeep.ts';
import { entryOf, parseEntry } from '../keys.ts';
import type { Parts } from '../parts.ts';
import type { Draft } from '../schedules/draft.ts';
import { Audit } from './audit.ts';
import { TEAMS_KEY } from './rules.ts';

const PAGE = 50;
const INTENTS_PAGE = 1000;

type EraseStored = (job: StoredJob) => Promise<boolean>;

/** What a deleted team has left under its name. All of it must go before another team can have that name. */
export class DeletedTeam {
  readonly name: string;
  /** What is stored in place of the team's rules. It differs from one deletion to the next. */
  readonly marker: string;
  readonly #parts: Parts;
  readonly #upkeep: Upkeep;

  constructor(parts: Parts, upkeep: Upkeep, name: string, marker: string) {
    this.#parts = parts;
    this.#upkeep = upkeep;
    this.name = name;
    this.marker = marker;
  }

  /**
   * Erases what `find` gives until that is nothing. Another coordinator may finish first and create the new team, so a
   * page is erased only if the team is still deleted after the page was read.
   */
  async eraseAll<Item>(find: () => Promise<Item[]>, erase: (page: Item[]) => Promise<unknown>): Promise<void> {
    for (;;) {
      const page = await find();
      if (page.length === 0 || (await this.#parts.connection.client.hget(TEAMS_KEY, this.name)) !== this.marker) return;
      await erase(page);
    }
  }

  /** Erases all that is in Redis. `eraseStored` is as for `Upkeep.purge`. Any step may be repeated. */
  async erase(eraseStored: EraseStored): Promise<void> {
    // In this order, as schedules start jobs, intents lead to jobs that are not filed, and jobs raise events.
    await this.#eraseSchedules();
    await this.#eraseIntents();
    await this.#eraseJobs(eraseStored);
    await this.#eraseEvents();
    const audit = new Audit(this.#parts.connection);
    await this.eraseAll(
      () => audit.findLastOfDeleted(this.name),
      each((upTo) => audit.detach(this.name, upTo)),
    );
  }

  /** A team with schedules cannot be deleted, but one may have been applied at that very moment. */
  #eraseSchedules(): Promise<void> {
    const { schedules } = this.#parts;
    const find = async () =>
      Promise.all((await schedules.roster.page(this.name, '', PAGE)).map((ref) => schedules.read(ref)));
    return this.eraseAll(
      find,
      each(({ ref, now }) => {
        const change = (draft: Draft) => {
          draft.isDeleted = draft.state.createdAt <= now;
        };
        return schedules.update(ref, { change });
      }),
    );
  }

  #eraseIntents(): Promise<void> {
    const { connection, catalog, uploads } = this.#parts;
    const find = async () => {
      const found: Intent[] = [];
      for (let offset = 0, more = true; more; offset += INTENTS_PAGE) {
        const intents = await catalog.readIntents(0, offset, INTENTS_PAGE);
        found.push(...intents.filter(({ job }) => job.team === this.name));
        more = intents.length === INTENTS_PAGE;
      }
      return found;
    };
    return this.eraseAll(
      find,
      each(async (intent) => {
        const job = await readJob(connection, intent.job);
        if (job) await catalog.file(job, 0);
        await uploads.drop(intent.job, intent.token);
        await catalog.dropIntent(intent);
      }),
    );
  }

  #eraseJobs(eraseStored: EraseStored): Promise<void> {
    const { catalog } = this.#parts;
    return this.eraseAll(
      async () => (await catalog.search({ team: this.name }, '', PAGE)).entries,
      each((entry) => this.#eraseJob(entry, eraseStored)),
    );
  }

  async #eraseJob(entry: string, eraseStored: EraseStored): Promise<void> {
    const { connection, catalog } = this.#parts;
    let job = await readJob(connection, parseEntry(entry));
    if (!job || entryOf(job) !== entry) return catalog.remove(entry);
    // A job that was submitted just as the team was deleted has never been admitted, so a cancel ends it at once.
    if (!hasEnded(job.state)) job = await control(this.#parts, this.#upkeep, job, { action: 'cancel' });
    if (!hasEnded(job.state)) {
      throw new SpotbatchError('unavailable', `Job "${job.id}" of the deleted team is still stopping. Try again.`);
    }
    if (job.announced < job.generation) await this.#upkeep.wrapUp(job);
    await this.#upkeep.purge(job, eraseStored, { despiteHeirs: true });
  }

  async #eraseEvents(): Promise<void> {
    const { connection, events } = this.#parts;
    const webhooks = new Webhooks(connection);
    await this.eraseAll(
      () => webhooks.ofTeam(this.name),
      each(({ name, secret }) => webhooks.delete(name, secret)),
    );
    await this.eraseAll(
      async () => (await events.tallies()).filter(({ team }) => team === this.name),
      (tallies) => events.forgetTallies(tallies),
    );
  }
}

function each<Item>(erase: (item: Item) => Promise<unknown>) {
  return (page: Item[]) => Promise.all(page.map(erase));
}
