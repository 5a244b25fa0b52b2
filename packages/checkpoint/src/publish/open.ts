import type { Store } from '../stores/store.ts';
import {
  openPublisherOnThread,
  type PublisherHandle,
  type PublisherListener,
  type ThreadLink,
  transfer,
} from '../transfer/transfer.ts';
import type { PublisherSettings } from './messages.ts';
import { Publisher, type WorkerServices } from './publisher.ts';

/**
 * Starts an attempt's publisher on the transfer thread, if that thread can reach both the store and the worker. Otherwise
 * the publisher runs on the caller's thread, and calls `ledger` and `uploads` directly.
 */
export function openPublisher(
  settings: PublisherSettings,
  { threadLink, ...parts }: WorkerServices & { store: Store; threadLink: ThreadLink | undefined },
  listener: PublisherListener,
): PublisherHandle {
  const { config } = parts.store;
  const onThread = threadLink && config && openPublisherOnThread(settings, config, threadLink, listener);
  if (onThread) return onThread;
  const publisher = new Publisher(settings, { ...parts, perform: transfer, report: listener.onReport });
  return { send: (command) => publisher.obey(command), dispose() {} };
}
