import { type KeptCheckpoints, without } from './keeping.ts';
import type { CheckpointRef } from './ref.ts';

/**
 * One unit's checkpoints, as one attempt sees them. Every call is checked against the attempt's fence, is safe to
 * replay, and waits by itself while Redis is away. Arguments and answers are JSON. Lists are newest first.
 */
export interface CheckpointLedger {
  /** `failures` counts the attempts that have failed from a checkpoint since the unit's state last changed. */
  kept(): Promise<(KeptCheckpoints & { failures: number }) | 'revoked'>;
  /**
   * Replaces the unit's list with one that begins with a new checkpoint. Objects are deleted on the strength of the
   * answer, so the write must have reached any replicas.
   */
  commit(kept: CheckpointRef[]): Promise<{ kept: CheckpointRef[] } | 'revoked'>;
  /** Takes these out of the list, and sets `failures` to 0. */
  discard(refs: CheckpointRef[]): Promise<unknown>;
}

/** The ledger of one unit, for running a task with no services. */
export class MemoryLedger implements KeptCheckpoints {
  kept: CheckpointRef[] = [];
  latestKey: string | null = null;
  failures = 0;
  /** The fence of the live attempt. */
  fence: number | null = null;
  #lastFence = 0;

  /** Begins an attempt, which revokes the one before. */
  claim(): { fence: number; ledger: CheckpointLedger } {
    const fence = ++this.#lastFence;
    this.fence = fence;
    const fenced = async <Answer>(action: () => Answer) => (this.fence === fence ? action() : ('revoked' as const));
    const ledger: CheckpointLedger = {
      kept: () => fenced(() => ({ kept: this.kept, latestKey: this.latestKey, failures: this.failures })),
      commit: (kept) => fenced(() => this.replace(kept)),
      discard: (refs) =>
        fenced(() => {
          this.kept = without(this.kept, refs);
          this.failures = 0;
        }),
    };
    return { fence, ledger };
  }

  replace(kept: CheckpointRef[]): { kept: CheckpointRef[] } {
    this.kept = kept;
    this.latestKey = kept[0]?.key ?? this.latestKey;
    return { kept };
  }
}
