import { randomUUID } from 'node:crypto';
import { appendFileSync, createReadStream, openSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const BLOCK_CHARACTERS = 1024 * 1024;

/** Keeps items on disk between two readings, which a pipe cannot give. The file has no name, so no exit leaves it. */
export class ItemSpool {
  readonly #descriptor: number;
  #block = '';

  constructor(dir: string) {
    const path = join(dir, `items-${randomUUID()}`);
    this.#descriptor = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
  }

  add(json: string): void {
    this.#block += `${json}\n`;
    if (this.#block.length >= BLOCK_CHARACTERS) this.#flush();
  }

  /** Reads the items back. It can be called only once, as it closes the file. */
  async *items(): AsyncGenerator<unknown> {
    this.#flush();
    const input = createReadStream('', { fd: this.#descriptor, start: 0, encoding: 'utf8' });
    let partial = '';
    for await (const chunk of input) {
      const lines = (partial + chunk).split('\n');
      partial = lines.pop() ?? '';
      for (const line of lines) yield JSON.parse(line);
    }
  }

  #flush(): void {
    appendFileSync(this.#descriptor, this.#block);
    this.#block = '';
  }
}
