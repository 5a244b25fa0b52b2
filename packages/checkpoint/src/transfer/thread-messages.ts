// What the transfer thread and the thread that started it say to each other.
import type { MessagePort } from 'node:worker_threads';
import type { PlainError } from '../errors.ts';
import type { PublisherSettings } from '../publish/messages.ts';
import type { StoreConfig } from '../stores/store.ts';
import type { Operation } from './operations.ts';

export interface PerformOrder {
  type: 'perform';
  id: number;
  name: Operation;
  job: unknown;
  store: StoreConfig;
}

export interface PublisherOrder {
  type: 'openPublisher';
  settings: PublisherSettings;
  store: StoreConfig;
  link: { module: string; argument: unknown };
  /** Carries the publisher's commands and reports. */
  port: MessagePort;
}

export type ThreadOrder = PerformOrder | { type: 'abort'; id: number } | PublisherOrder;

/** An upload sends this ahead of its reply. */
export interface SentNotice {
  id: number;
  sentBytes: number;
}

export interface Reply {
  id: number;
  result?: unknown;
  error?: PlainError;
}
