// For the worker: one Checkpointer an attempt.
export { Checkpointer } from './attempt/checkpointer.ts';
export type {
  CheckpointEvent,
  CheckpointerOptions,
  Measurements,
  RestoreOptions,
  SaveOptions,
  StateVersion,
  StopRequest,
} from './attempt/options.ts';
export type { GetState } from './attempt/saver.ts';
export { CheckpointError, type Consequence, type Fault } from './errors.ts';
export type { IntervalOptions } from './interval/save-timer.ts';
export { type JobAddress, type UnitAddress, unitPrefix } from './layout.ts';
export { type CheckpointLedger, MemoryLedger } from './ledger.ts';
export type { WorkerServices } from './publish/publisher.ts';
export type { CheckpointRef } from './ref.ts';
// For task files.
export { directory, type StateDirectory, type StateStream, stream } from './state/attachments.ts';
// Stores.
export { MemoryStore } from './stores/memory.ts';
export { streamObject } from './stores/object-stream.ts';
export { openStore } from './stores/open.ts';
export { type ProbeStep, probeStore } from './stores/probe.ts';
export type { Store, StoreOptions, StoreReader } from './stores/store.ts';
export type { ThreadLink } from './transfer/transfer.ts';
// For the coordinator and the command line.
export {
  type Catalog,
  findJobs,
  listCheckpoints,
  listJobCheckpoints,
  type StoredCheckpoint,
} from './upkeep/catalog.ts';
export { downloadCheckpoint, readCheckpoint } from './upkeep/local-copy.ts';
export {
  deleteJob,
  listTeamObjects,
  type SweepLedger,
  type SweepStep,
  sweep,
  type UnitRecord,
} from './upkeep/sweep.ts';
export { type TurnReport, type TurnRequest, UploadQueue, type UploadTurns } from './upload-queue.ts';
