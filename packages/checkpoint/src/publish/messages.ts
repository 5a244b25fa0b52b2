// What an attempt and its publisher say to each other. All of it is plain data, so the two can be on different threads.
import type { UnitIdentity } from '@spotbatch/protocol/identity';
import type { PlainError } from '../errors.ts';
import type { LedgerView } from '../fenced-ledger.ts';
import type { UnitAddress } from '../layout.ts';
import type { CheckpointRef } from '../ref.ts';
import type { Entry } from '../transfer/file-index.ts';
import type { Frozen } from '../transfer/freeze.ts';

/** What an attempt's restore found, and its first save builds on. */
export interface StartingPoint {
  ledgerView: LedgerView;
  /** Intact checkpoints that are newer than the restored one. They leave the ledger at the first commit, or at a success. */
  passedOver: CheckpointRef[];
  /** The files of the restored checkpoint. */
  baseFiles: Entry[];
}

export interface PublisherSettings {
  address: UnitAddress;
  fence: number;
  identity: UnitIdentity | undefined;
  /** Undefined if the attempt has not restored. */
  start: StartingPoint | undefined;
}

/** A state as it was at a boundary. The task can no longer change any of it. */
export interface SnapshotContent {
  /** In shared memory, which the attempt must not reuse before the publisher reports `released`. */
  encoded: Uint8Array;
  frozen: Frozen[];
  /** The folder with the copies of the state's files, if it has any. The publisher removes the folder. */
  staging: string | undefined;
  version: string | null;
  savedAt: string;
}

export interface SaveRequest {
  snapshot: SnapshotContent;
  final: boolean;
  /** The work that this snapshot holds and no committed one does. */
  workMs: number;
  /** How long the upload is tried again while the store is away. */
  retryForMs: number;
}

/**
 * - `queued`: the save waits for an earlier one, or for its turn to upload.
 * - `failing`: the upload has failed at least once, and is being tried again.
 */
export type SavePhase = 'queued' | 'uploading' | 'failing' | 'committing';

/** A command that the publisher answers with `done`. */
export type PublisherRequest =
  | ({ type: 'publish' } & SaveRequest)
  /** Marks the newest checkpoint, which this attempt has committed, as the state in which the unit ends. */
  | { type: 'markFinal' }
  | { type: 'discardPassedOver' }
  /** Abandons every upload, and gives pruning up to `graceMs`. */
  | { type: 'close'; graceMs: number };

export type PublisherCommand =
  | (PublisherRequest & { id: number })
  /** Has no effect on a save whose commit has begun. */
  | { type: 'abandon'; id: number }
  /** The attempt was told to stop, and has this long for its last save. */
  | { type: 'deadline'; leftMs: number }
  /** A restore has ended after the attempt's first save began, and may have changed the ledger's list. */
  | { type: 'restored'; passedOver: CheckpointRef[] };

export type PublisherReport =
  | { type: 'done'; id: number; error?: PlainError }
  /** `error` comes with `failing`, once for each try. */
  | { type: 'phase'; id: number; phase: SavePhase; error?: PlainError }
  /** The snapshot's memory is no longer read. */
  | { type: 'released'; id: number }
  | { type: 'committed'; id: number; ref: CheckpointRef; sentBytes: number; publishMs: number }
  /** The files that the next snapshot need not copy if they are unchanged. */
  | { type: 'baseFiles'; baseFiles: Entry[] }
  | { type: 'allUploads'; ms: number | null }
  | { type: 'tidyFailed'; error: PlainError };
