import { type JobRef, pathOf, refOf } from '../keys.ts';

/** What it takes to put a job's slots in a queue. */
export interface SlotOwner extends JobRef {
  task: string;
  priority: number;
}

/** A BullMQ job that invites a worker to claim a share of a job's width. Its id says all there is to know. */
export interface Slot {
  owner: SlotOwner;
  /** The ledger's number for it, which rises with time. */
  offer: string;
}

/** BullMQ keeps `:` for itself, and no job id has a `~`. */
export const slotId = (owner: SlotOwner, offer: string): string =>
  `${pathOf(owner).replaceAll(':', '~')}|${owner.priority}|${offer}`;

export function parseSlot(task: string, id: string): Slot {
  const [path = '', priority, offer = ''] = id.split('|');
  return { owner: { ...refOf(path.replaceAll('~', ':')), task, priority: Number(priority) }, offer };
}

/** The braces give each task's queue a hash tag of its own. */
export const queueName = (task: string): string => `{${task}}`;
