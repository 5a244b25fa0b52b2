import type { CheckpointLedger, UploadTurns } from '@spotbatch/checkpoint';
import { SAVE_METHODS, type SaveCalls } from '../attempt/save-calls.ts';

export type SaveLedger = CheckpointLedger & Pick<SaveCalls, 'measure'>;

/** Serves one attempt's calls for its checkpoints, from the ledger and from the worker's queue of uploads. */
export class SaveService {
  /** Whether the attempt has committed a checkpoint. */
  hasCommitted = false;
  /** Whether the attempt found a checkpoint to go on from. */
  hasCheckpoint = false;
  readonly #calls: SaveCalls;
  /** The attempt's name in the queue, once it has asked for a turn. */
  #queuedAs: string | undefined;

  constructor(ledger: SaveLedger, uploads: UploadTurns) {
    this.#calls = {
      kept: async () => {
        const answer = await ledger.kept();
        this.hasCheckpoint ||= answer !== 'revoked' && answer.kept.length > 0;
        return answer;
      },
      discard: (refs) => ledger.discard(refs),
      measure: (report) => ledger.measure(report),
      commit: (kept) => {
        this.hasCommitted = true;
        return ledger.commit(kept);
      },
      ask: (request) => {
        this.#queuedAs = request.attempt;
        return uploads.ask(request);
      },
      giveBack: (report) => uploads.giveBack(report),
      leave: (attempt) => uploads.leave(attempt),
    };
  }

  call(method: string, args: unknown[]): Promise<unknown> {
    const known = SAVE_METHODS.find((name) => name === method);
    if (!known) throw new Error(`A runner called "${method}", which is none of ${SAVE_METHODS.join(', ')}.`);
    return Reflect.apply(this.#calls[known], undefined, args);
  }

  /** The attempt has ended, perhaps with its runner, and must hold up no other's upload. */
  close(): void {
    if (this.#queuedAs) void this.#calls.leave(this.#queuedAs);
  }
}
