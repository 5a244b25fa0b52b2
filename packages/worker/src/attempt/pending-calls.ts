import type { Answer, Call } from '../runners/protocol.ts';

/** Sends calls to the dispatcher over one pipe, and matches the answers to them. */
export class PendingCalls {
  readonly #send: (call: Call) => void;
  readonly #waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #lastCall = 0;

  constructor(send: (call: Call) => void) {
    this.#send = send;
  }

  /** `id` names the attempt on whose behalf the call is made. */
  call(id: number, method: string, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const call = ++this.#lastCall;
      this.#waiting.set(call, { resolve, reject });
      this.#send({ type: 'call', call, id, method, args });
    });
  }

  receive({ call, value, error }: Answer): void {
    const waiting = this.#waiting.get(call);
    this.#waiting.delete(call);
    if (error === undefined) waiting?.resolve(value);
    else waiting?.reject(new Error(error));
  }
}
