import type { CheckpointRef } from '../ref.ts';

/** The newest checkpoint and the two before it. */
export const KEPT = 3;

/**
 * One unit's checkpoints, as one attempt sees them. Every call is checked against the attempt's fence, is safe to
 * replay, and waits by itself while Redis is away. Lists are newest first.
 */
export interface CheckpointLedger {
  /** `skip` is how many of the newest seem to make attempts fail. */
  kept(): Promise<{ kept: CheckpointRef[]; skip: number } | 'revoked'>;
  /** Objects are deleted on the strength of this answer, so it must have reached any replicas. */
  commit(ref: CheckpointRef): Promise<{ kept: CheckpointRef[] } | 'revoked'>;
  /** Takes these out of the list, and sets `skip` to 0. */
  discard(refs: CheckpointRef[]): Promise<unknown>;
}

/** The ledger of one unit, for running a task with no services. */
export class MemoryLedger {
  kept: CheckpointRef[] = [];
  skip = 0;
  /** Of the live attempt. */
  fence: number | null = null;
  #lastFence = 0;

  /** Begins an attempt, which revokes the one before. */
  claim(): { fence: number; ledger: CheckpointLedger } {
    const fence = ++this.#lastFence;
    this.fence = fence;
    const fenced = async <Answer>(action: () => Answer) => (this.fence === fence ? action() : ('revoked' as const));
    const ledger: CheckpointLedger = {
      kept: () => fenced(() => ({ kept: this.kept, skip: this.skip })),
      commit: (ref) =>
        fenced(() => {
          if (!this.kept.some(({ key }) => key === ref.key)) this.kept = [ref, ...this.kept].slice(0, KEPT);
          return { kept: this.kept };
        }),
      discard: (refs) =>
        fenced(() => {
          this.kept = without(this.kept, refs);
          this.skip = 0;
        }),
    };
    return { fence, ledger };
  }
}

export function without(refs: CheckpointRef[], others: CheckpointRef[]): CheckpointRef[] {
  return refs.filter((ref) => !others.some(({ key }) => key === ref.key));
}
