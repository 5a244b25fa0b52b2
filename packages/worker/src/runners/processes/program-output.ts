import type { ChildProcess } from 'node:child_process';
import type { LaunchOrder } from './launcher-messages.ts';
import { OutputPipe } from './output-pipe.ts';

/** Of what one program prints between two looks. The rest is dropped, so that it cannot flood the worker. */
const MOST_CHARACTERS = 256 * 1024;

/** Gathers what a program prints, in the launcher, and sends it on in bounded pieces. */
export class ProgramOutput {
  readonly #printed: OutputPipe;
  readonly #capturing: OutputPipe | undefined;
  readonly #send: (text: string, onSent: () => void) => void;
  #text = '';
  #dropped = 0;
  #captured = '';
  #isSending = false;
  #isMidLine = false;

  constructor({ scratchDir, captureBytes }: LaunchOrder, send: (text: string, onSent: () => void) => void) {
    this.#send = send;
    this.#printed = new OutputPipe(scratchDir, (text) => this.#add(text));
    if (captureBytes === undefined) return;
    this.#capturing = new OutputPipe(scratchDir, (text) => {
      if (this.#captured.length <= captureBytes) this.#captured += text;
    });
  }

  get stdio() {
    return ['ignore' as const, (this.#capturing ?? this.#printed).stdio, this.#printed.stdio];
  }

  get canClose(): boolean {
    return this.#printed.canClose && (this.#capturing?.canClose ?? true);
  }

  read(child: ChildProcess | undefined): void {
    this.#capturing?.read(child, 1);
    this.#printed.read(child, ...(this.#capturing ? ([2] as const) : ([1, 2] as const)));
  }

  /** Adds a line of spotbatch's own. */
  note(line: string): void {
    this.#add(`${this.#isMidLine ? '\n' : ''}[spotbatch: ${line}]\n`);
  }

  flush(): void {
    if (!this.#text || this.#isSending) return;
    const gap = this.#dropped > 0 ? `\n[${this.#dropped} characters left out]\n` : '';
    this.#isSending = true;
    this.#send(gap + this.#text, () => {
      this.#isSending = false;
    });
    this.#text = '';
    this.#dropped = 0;
  }

  /** Sends the rest, and returns the standard output that was captured. */
  close(): string {
    this.#printed.close();
    this.#capturing?.close();
    this.#isSending = false;
    this.flush();
    return this.#captured;
  }

  #add(text: string): void {
    if (text) this.#isMidLine = !text.endsWith('\n');
    this.#text += text;
    if (this.#text.length < 2 * MOST_CHARACTERS) return;
    this.#dropped += this.#text.length - MOST_CHARACTERS;
    this.#text = this.#text.slice(-MOST_CHARACTERS);
  }
}
