import type { UnitIdentity } from '@spotbatch/protocol/identity';
import { CheckpointError } from './errors.ts';

/** Covers all that docs/checkpoint-format.md describes. */
export const FORMAT = 1;

export interface StoredObject {
  key: string;
  size: number;
  /** SHA-256, in hexadecimal. */
  hash: string;
}

/** What the ledger keeps of one checkpoint. Its key is unique to the save, and so tells a replayed commit. */
export interface CheckpointRef extends StoredObject {
  format: number;
  /** The committed number, from 1. */
  sequence: number;
  /** The index of its files, if the state holds directories or streams. */
  files?: StoredObject;
  /** The size of the state, files included. */
  bytes: number;
  /** The same for two checkpoints of one unit that hold the same state: a change in it is progress. */
  fingerprint: string;
  /** The task's own name for the shape of its state. */
  version: string | null;
  /** When the snapshot was taken, by the worker's clock. For people only. */
  savedAt: string;
  /** Who saved it. spotbatch 0.1 did not record that. */
  identity?: UnitIdentity;
  /** The task gave it as the state in which the unit ends. */
  final?: boolean;
}

export function requireFormat(format: number, key: string): void {
  if (format <= FORMAT) return;
  throw new CheckpointError(
    'newer_format',
    `The checkpoint ${key} has format ${format}, and this spotbatch reads up to ${FORMAT}. Upgrade spotbatch here.`,
  );
}
