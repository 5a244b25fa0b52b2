import { createHook, executionAsyncResource } from 'node:async_hooks';
import type { Board, Suspect } from '../board.ts';

const OWNER = Symbol('attempt');
type Owned = { [OWNER]?: Suspect | undefined };

/**
 * Keeps on the board whose code has the event loop, so that when the thread is stuck the right attempt is charged.
 * Following an attempt past an await slows every promise, so it is done only while some attempt has a timeout.
 */
export class Blame {
  readonly #board: Board;
  #current: Suspect | undefined;
  #followers = 0;
  readonly #hook = createHook({
    init: (_id, _type, _trigger, resource) => {
      (resource as Owned)[OWNER] = this.#current;
    },
    before: () => this.enter((executionAsyncResource() as Owned)[OWNER]),
  });

  constructor(board: Board) {
    this.#board = board;
  }

  enter(suspect: Suspect | undefined): void {
    this.#current = suspect;
    this.#board.running = suspect;
  }

  follow(): void {
    if (this.#followers++ === 0) this.#hook.enable();
  }

  unfollow(): void {
    if (--this.#followers > 0) return;
    this.#hook.disable();
    this.enter(undefined);
  }
}
