import type { TeamRules, TeamSpec, TeamStatus } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { LIMITS } from '@spotbatch/protocol/limits';
import type { Upkeep } from '../jobs/upkeep.ts';
import type { Parts } from '../parts.ts';
import type { Connection } from '../redis/connection.ts';
import { Roster } from '../schedules/roster.ts';
import { DeletedTeam } from './deleted-team.ts';
import { DEFAULT_TEAM, noSuchTeam, parseRules, TEAMS_KEY } from './rules.ts';

/** The ledger's face for teams and their rules. */
export class Teams {
  readonly #connection: Connection;
  readonly #parts: Parts;
  readonly #upkeep: Upkeep;

  constructor(parts: Parts, upkeep: Upkeep) {
    this.#connection = parts.connection;
    this.#parts = parts;
    this.#upkeep = upkeep;
  }

  /** Throws unless the team exists. */
  async rules(name: string): Promise<TeamRules> {
    const text = await this.#connection.client.hget(TEAMS_KEY, name);
    const { isDeleted, ...rules } = parseRules(name, text);
    if (isDeleted || (!text && name !== DEFAULT_TEAM)) throw noSuchTeam(name);
    return rules;
  }

  async status(name: string): Promise<TeamStatus> {
    return this.#describe(await this.rules(name));
  }

  async list(): Promise<TeamStatus[]> {
    const stored = { [DEFAULT_TEAM]: '', ...(await this.#connection.client.hgetall(TEAMS_KEY)) };
    const all = Object.entries(stored).map(([name, text]) => parseRules(name, text));
    const teams = await Promise.all(all.flatMap(({ isDeleted, ...rules }) => (isDeleted ? [] : this.#describe(rules))));
    return teams.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The deleted team that had this name, unless the name is in use again. */
  async findDeleted(name: string): Promise<DeletedTeam | undefined> {
    const text = await this.#connection.client.hget(TEAMS_KEY, name);
    return text && parseRules(name, text).isDeleted
      ? new DeletedTeam(this.#parts, this.#upkeep, name, text)
      : undefined;
  }

  /**
   * Creates the team, or changes the rules that are given. Jobs that run already are left as they are. A deleted team of
   * that name must have been `erased`.
   */
  async put(name: string, spec: TeamSpec, erased?: DeletedTeam): Promise<{ status: TeamStatus; created: boolean }> {
    const initial = JSON.stringify({ tasks: name === DEFAULT_TEAM ? '*' : `${name}/*` });
    const changes = JSON.stringify({ ...spec, tasks: spec.tasks && [...new Set(spec.tasks)].join(' ') });
    const reply = await this.#write('team-put', [name, initial, changes, LIMITS.teams, erased?.marker ?? '']);
    if (reply === 'not_erased')
      throw new SpotbatchError('unavailable', `Team "${name}" has just been deleted. Try again.`);
    if (reply === 'too_many') throw new SpotbatchError('too_large', `There can be at most ${LIMITS.teams} teams.`);
    return { status: await this.status(name), created: reply === 'created' && name !== DEFAULT_TEAM };
  }

  /** Its tokens go with it. Its ended jobs stay until their retention ends, or its name is used again. */
  async delete(name: string): Promise<void> {
    if (name === DEFAULT_TEAM) throw new SpotbatchError('wrong_state', `The team "${name}" cannot be deleted.`);
    const [schedule] = await new Roster(this.#connection).page(name, '', 1);
    if (schedule) {
      const message = `Team "${name}" has schedules, such as "${schedule.name}". Delete them first.`;
      throw new SpotbatchError('wrong_state', message);
    }
    await this.#parts.shares.freeEnded(name);
    const reply = await this.#write('team-delete', [name]);
    if (reply === 'missing') throw noSuchTeam(name);
    if (reply === 'busy') throw new SpotbatchError('wrong_state', `Team "${name}" has live jobs. Cancel them first.`);
  }

  #write(script: 'team-put' | 'team-delete', args: (string | number)[]): Promise<string> {
    return this.#connection.durably(TEAMS_KEY, () => this.#connection.run<string>(script, TEAMS_KEY, args));
  }

  async #describe(rules: TeamRules): Promise<TeamStatus> {
    const { client } = this.#connection;
    const [width, liveJobs] = await Promise.all([
      client.hget(`${TEAMS_KEY}:widths`, rules.name),
      client.hlen(`${TEAMS_KEY}:shares:${rules.name}`),
    ]);
    return { ...rules, width: Number(width), liveJobs };
  }
}
