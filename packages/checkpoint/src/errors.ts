import { type ErrorCode, messageOf, SpotbatchError } from '@spotbatch/protocol';

/**
 * What the worker does with the attempt. `hand_back`: the fault is not the unit's, so nothing is charged.
 * `fail_unit`: every retry would meet the same fault. `fail_attempt`: as if the task had thrown it.
 */
export type Consequence = 'hand_back' | 'fail_unit' | 'fail_attempt';

const FAULTS = {
  /** The store answered, and has no such object. */
  missing: ['not_found', 'fail_unit'],
  damaged: ['internal', 'fail_unit'],
  /** The checkpoint is of another task or item, or cannot be shown to be this unit's. */
  other_unit: ['conflict', 'fail_unit'],
  unreachable: ['unavailable', 'hand_back'],
  forbidden: ['unavailable', 'hand_back'],
  /** No such bucket or directory, or the wrong region. */
  misconfigured: ['unavailable', 'hand_back'],
  full: ['unavailable', 'hand_back'],
  /** This machine could not hold a copy of the state. */
  local: ['unavailable', 'hand_back'],
  /** A file that a save left out as unchanged is no longer in the store, so the snapshot cannot be published. */
  stale_snapshot: ['unavailable', 'hand_back'],
  /** During a rolling upgrade, another worker can read these two. */
  version_mismatch: ['conflict', 'hand_back'],
  newer_format: ['newer_format', 'hand_back'],
  revoked: ['wrong_state', 'hand_back'],
  /** A save was replaced by a newer one, or its attempt ended first. */
  abandoned: ['wrong_state', 'hand_back'],
  closed: ['wrong_state', 'hand_back'],
  unsupported_state: ['invalid_input', 'fail_attempt'],
  no_store: ['bad_setting', 'fail_attempt'],
} as const satisfies Record<string, [ErrorCode, Consequence]>;

export type Fault = keyof typeof FAULTS;

export class CheckpointError extends SpotbatchError {
  readonly fault: Fault;
  readonly consequence: Consequence;

  constructor(fault: Fault, message: string, options: { cause?: unknown } = {}) {
    const [code, consequence] = FAULTS[fault];
    super(code, message, options);
    this.fault = fault;
    this.consequence = consequence;
  }
}

export const attemptEnded = () =>
  new CheckpointError('closed', 'This attempt has ended, and can no longer use checkpoints.');

/** An error as it crosses between threads, which would otherwise lose its class. Only a `CheckpointError` has a fault. */
export interface PlainError {
  fault: Fault | undefined;
  message: string;
}

export function toPlainError(error: unknown): PlainError {
  return { fault: error instanceof CheckpointError ? error.fault : undefined, message: messageOf(error) };
}

export function fromPlainError({ fault, message }: PlainError): Error {
  return fault ? new CheckpointError(fault, message) : new Error(message);
}

export function isFault(error: unknown, ...faults: Fault[]): error is CheckpointError {
  return error instanceof CheckpointError && faults.includes(error.fault);
}

/** Proof that a checkpoint cannot be restored, as opposed to a failure to look at it. */
export function isDamage(error: unknown): error is CheckpointError {
  return isFault(error, 'missing', 'damaged');
}

/** May pass with time, or once an operator has stepped in. */
export function isOutage(error: unknown): error is CheckpointError {
  return isFault(error, 'unreachable', 'forbidden', 'misconfigured', 'full');
}

export function errnoOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function isDiskFull(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(errnoOf(error) ?? '');
}
