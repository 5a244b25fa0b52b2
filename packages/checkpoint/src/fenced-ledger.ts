import { unlessAborted } from './cancellation.ts';
import { CheckpointError } from './errors.ts';
import { without } from './keeping.ts';
import type { CheckpointLedger } from './ledger.ts';
import type { CheckpointRef } from './ref.ts';

/** What an attempt has learnt from the ledger's answers. */
export interface LedgerView {
  /** The ledger's list, which only this attempt can change. Undefined before the first read, and after a commit in doubt. */
  kept: CheckpointRef[] | undefined;
  /** Every checkpoint that the attempt has seen in the ledger and not yet pruned. */
  known: CheckpointRef[];
}

/** Calls the ledger and remembers its answers. A call waits as long as Redis is away, and throws if the fence was revoked. */
export class FencedLedger {
  readonly view: LedgerView;
  readonly #ledger: CheckpointLedger;
  readonly #signal: AbortSignal;

  constructor(ledger: CheckpointLedger, signal: AbortSignal, view: LedgerView = { kept: undefined, known: [] }) {
    this.view = view;
    this.#ledger = ledger;
    this.#signal = signal;
  }

  async read() {
    const answer = await this.#unlessRevoked(this.#ledger.kept());
    this.#remember(answer.kept);
    return answer;
  }

  /** The ledger's list, which is read only if it is not known. */
  async kept(): Promise<CheckpointRef[]> {
    return this.view.kept ?? (await this.read()).kept;
  }

  /** Replaces the ledger's list, and gives what the ledger keeps now. */
  async commit(kept: CheckpointRef[]): Promise<CheckpointRef[]> {
    this.view.kept = undefined;
    return this.#remember((await this.#unlessRevoked(this.#ledger.commit(kept))).kept);
  }

  async discard(refs: CheckpointRef[]): Promise<void> {
    if (refs.length === 0) return;
    await this.#unlessRevoked(this.#ledger.discard(refs));
    this.view.kept &&= without(this.view.kept, refs);
  }

  async #unlessRevoked<Answer>(call: Promise<Answer | 'revoked'>): Promise<Answer> {
    const answer = await unlessAborted(call, this.#signal);
    if (answer !== 'revoked') return answer;
    throw new CheckpointError('revoked', 'This attempt has lost its lease, and can no longer use checkpoints.');
  }

  #remember(kept: CheckpointRef[]): CheckpointRef[] {
    this.view.kept = kept;
    this.view.known = [...kept, ...without(this.view.known, kept)];
    return kept;
  }
}
