import { entryOf, type Intent, type Ledger, parseEntry, type TeamDeletion } from '@spotbatch/ledger';
import { DEFAULT_TEAM, hasEnded, SpotbatchError } from '@spotbatch/protocol';
import {
  controlJob,
  type Draft,
  type EraseStored,
  freeEndedShares,
  purgeJob,
  updateSchedule,
  wrapUp,
} from '@spotbatch/workflows';

const PAGE = 50;
const INTENTS_PAGE = 1000;

/** Deletes a team that has no schedules and no live jobs. What it leaves is erased when its name is used again. */
export async function deleteTeam(ledger: Ledger, name: string): Promise<void> {
  if (name === DEFAULT_TEAM) throw new SpotbatchError('wrong_state', `The team "${name}" cannot be deleted.`);
  const [schedule] = await ledger.schedules.index.page(name, '', 1);
  if (schedule) {
    const message = `Team "${name}" has schedules, such as "${schedule.name}". Delete them first.`;
    throw new SpotbatchError('wrong_state', message);
  }
  await freeEndedShares(ledger, name);
  await ledger.teams.delete(name);
}

/** What a deleted team has left under its name. All of it must go before another team can have that name. */
export class DeletedTeam {
  readonly name: string;
  readonly marker: string;
  readonly #ledger: Ledger;

  constructor(ledger: Ledger, { name, marker }: TeamDeletion) {
    this.#ledger = ledger;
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
      if (page.length === 0 || (await this.#ledger.teams.findDeletion(this.name))?.marker !== this.marker) return;
      await erase(page);
    }
  }

  /** Erases all that is in Redis. Any step may be repeated. */
  async erase(eraseStored: EraseStored): Promise<void> {
    // In this order, as schedules start jobs, intents lead to jobs that are not in the catalog, and jobs raise events.
    await this.#eraseSchedules();
    await this.#eraseIntents();
    await this.#eraseJobs(eraseStored);
    await this.#eraseEvents();
    const { auditLog } = this.#ledger.teams;
    await this.eraseAll(
      () => auditLog.findLastOfDeleted(this.name),
      each((upTo) => auditLog.detach(this.name, upTo)),
    );
  }

  /** A team with schedules cannot be deleted, but one may have been applied at that very moment. */
  #eraseSchedules(): Promise<void> {
    const { schedules } = this.#ledger;
    const find = async () =>
      Promise.all((await schedules.index.page(this.name, '', PAGE)).map((ref) => schedules.read(ref)));
    return this.eraseAll(
      find,
      each(({ ref, now }) => {
        const change = (draft: Draft) => {
          draft.isDeleted = draft.state.createdAt <= now;
        };
        return updateSchedule(this.#ledger, ref, { change });
      }),
    );
  }

  #eraseIntents(): Promise<void> {
    const { catalog, uploads } = this.#ledger.jobs;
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
        const job = await this.#ledger.jobs.read(intent.job);
        if (job) await catalog.put(job, 0);
        await uploads.drop(intent.job, intent.token);
        await catalog.dropIntent(intent);
      }),
    );
  }

  #eraseJobs(eraseStored: EraseStored): Promise<void> {
    const { catalog } = this.#ledger.jobs;
    return this.eraseAll(
      async () => (await catalog.search({ team: this.name }, '', PAGE)).entries,
      each((entry) => this.#eraseJob(entry, eraseStored)),
    );
  }

  async #eraseJob(entry: string, eraseStored: EraseStored): Promise<void> {
    const { catalog } = this.#ledger.jobs;
    let job = await this.#ledger.jobs.read(parseEntry(entry));
    if (!job || entryOf(job) !== entry) return catalog.remove(entry);
    // A job that was submitted just as the team was deleted has never been admitted, so a cancel ends it at once.
    if (!hasEnded(job.state)) job = await controlJob(this.#ledger, job, { action: 'cancel' });
    if (!hasEnded(job.state)) {
      throw new SpotbatchError('unavailable', `Job "${job.id}" of the deleted team is still stopping. Try again.`);
    }
    if (job.announced < job.generation) await wrapUp(this.#ledger, job);
    await purgeJob(this.#ledger, job, eraseStored, { despiteResumingJobs: true });
  }

  async #eraseEvents(): Promise<void> {
    const { events } = this.#ledger;
    const { webhooks } = events;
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
