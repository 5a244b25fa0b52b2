import type { PaceReport } from '@spotbatch/protocol';
import { jobKey } from '../keys.ts';
import type { Argument, Connection, ScriptName } from '../redis/connection.ts';
import type { Fenced, Lease } from '../workers/step.ts';

/** What the ledger reads of a checkpoint's reference. It stores the rest unread. */
export interface Reference {
  key: string;
  sequence: number;
  /** A hash of the saved state. A change in it counts as progress. */
  fingerprint: string;
  /** The checkpoint holds the state in which the unit ended. */
  final?: boolean;
}

/** One unit's checkpoints as one attempt sees them: every call is checked against its fence. Lists are newest first. */
export class AttemptCheckpoints<Ref extends Reference> {
  readonly #connection: Connection;
  readonly #key: string;
  readonly #fenced: Argument[];
  #reports = 0;

  constructor(connection: Connection, lease: Lease, { index, fence }: Fenced) {
    this.#connection = connection;
    this.#key = jobKey(lease.job);
    this.#fenced = [lease.id, index, fence];
  }

  /** `latestKey` is that of the latest save, even if it was dropped. `failures` are those since the state last changed. */
  async kept(): Promise<{ kept: Ref[]; latestKey: string | null; failures: number } | 'revoked'> {
    const reply = await this.#connection.persist(() => this.#run<[string[], string | null, number]>('checkpoint-kept'));
    if (reply === 'revoked') return reply;
    const [lines, latestKey, failures] = reply;
    return { kept: lines.map((line) => JSON.parse(line)), latestKey, failures };
  }

  /** Replaces the list. Which checkpoints stay beside the new first one is the caller's choice. */
  async commit(kept: Ref[]): Promise<{ kept: Ref[] } | 'revoked'> {
    const reply = await this.#runDurably<string[]>('checkpoint-commit', ...kept.map((ref) => JSON.stringify(ref)));
    return reply === 'revoked' ? reply : { kept: reply.map((line) => JSON.parse(line)) };
  }

  discard(refs: Ref[]): Promise<'ok' | 'revoked'> {
    return this.#runDurably(
      'checkpoint-discard',
      JSON.stringify(Object.fromEntries(refs.map(({ key }) => [key, true]))),
    );
  }

  /** Reports what saving has cost. The call is tried once: the next report makes up for one that is lost. */
  measure({ latest, store, ...figures }: PaceReport): Promise<'ok' | 'revoked'> {
    const isTroubled = latest && (latest.saveError !== null || latest.warnings.length > 0);
    const report = JSON.stringify({ ...figures, isTroubled, serial: ++this.#reports });
    return this.#run('checkpoint-measure', report, latest ? JSON.stringify(latest) : '', store);
  }

  #run<Reply>(script: ScriptName, ...args: Argument[]): Promise<Reply | 'revoked'> {
    return this.#connection.run(script, this.#key, [...this.#fenced, ...args]);
  }

  /** Objects are deleted on the strength of these answers. */
  #runDurably<Reply>(script: ScriptName, ...args: Argument[]): Promise<Reply | 'revoked'> {
    return this.#connection.persist(() => this.#connection.durably(this.#key, () => this.#run<Reply>(script, ...args)));
  }
}
