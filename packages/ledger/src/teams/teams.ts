import type { TeamRules, TeamSpec, TeamStatus } from '@spotbatch/protocol';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import { LIMITS } from '@spotbatch/protocol/limits';
import type { Connection } from '../redis/connection.ts';
import { AuditLog } from './audit-log.ts';
import { DEFAULT_TEAM, noSuchTeam, parseRules, TEAMS_KEY } from './rules.ts';
import { Shares } from './shares.ts';
import { Tokens } from './tokens.ts';

export interface TeamDeletion {
  name: string;
  /** What is stored in place of the team's rules. It differs from one deletion to the next. */
  marker: string;
}

/** Teams with their rules, their tokens, what their jobs hold of their caps, and the audit log. */
export class Teams {
  readonly shares: Shares;
  readonly tokens: Tokens;
  readonly auditLog: AuditLog;
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.shares = new Shares(connection);
    this.tokens = new Tokens(connection);
    this.auditLog = new AuditLog(connection);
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

  /** The deletion of the team that had this name, unless the name is in use again. */
  async findDeletion(name: string): Promise<TeamDeletion | undefined> {
    const text = await this.#connection.client.hget(TEAMS_KEY, name);
    return text && parseRules(name, text).isDeleted ? { name, marker: text } : undefined;
  }

  /**
   * Creates the team, or changes the rules that are given. Jobs that run already are left as they are. A deleted team of
   * that name must have been `erased`.
   */
  async put(name: string, spec: TeamSpec, erased?: TeamDeletion): Promise<{ status: TeamStatus; created: boolean }> {
    const initial = JSON.stringify({ tasks: name === DEFAULT_TEAM ? '*' : `${name}/*` });
    const changes = JSON.stringify({ ...spec, tasks: spec.tasks && [...new Set(spec.tasks)].join(' ') });
    const reply = await this.#write('team-put', [name, initial, changes, LIMITS.teams, erased?.marker ?? '']);
    if (reply === 'not_erased')
      throw new SpotbatchError('unavailable', `Team "${name}" has just been deleted. Try again.`);
    if (reply === 'too_many') throw new SpotbatchError('too_large', `There can be at most ${LIMITS.teams} teams.`);
    return { status: await this.status(name), created: reply === 'created' && name !== DEFAULT_TEAM };
  }

  /** Deletes the team and its tokens. Its ended jobs stay until their retention ends, or its name is used again. */
  async delete(name: string): Promise<void> {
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
