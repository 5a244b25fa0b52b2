import { itemDigest } from '@spotbatch/protocol/identity';

/**
 * A fingerprint is the start of an item's digest. Should two different items ever share one, the later is counted as a
 * repeat, and its name is still unique because the name holds the whole digest.
 */
const FINGERPRINT_BYTES = 8;

export function fingerprintsOf(items: string[]): Buffer {
  return Buffer.from(items.map((item) => itemDigest(item).slice(0, 2 * FINGERPRINT_BYTES)).join(''), 'hex');
}

/**
 * Counts how many equal items come before each item of a list. It keeps a hash table in typed arrays, some 20 bytes an
 * item, because a Map takes several times that and ends at 16 million entries.
 */
export class Occurrences {
  /** By index. */
  readonly counts: Uint32Array;
  hasRepeats = false;
  size = 0;
  readonly #low: Uint32Array;
  readonly #high: Uint32Array;
  /** For each fingerprint, 1 + the index of its latest item. 0 is a free place, and half of them stay free. */
  readonly #latest: Uint32Array;

  constructor(capacity: number) {
    this.counts = new Uint32Array(capacity);
    this.#low = new Uint32Array(capacity);
    this.#high = new Uint32Array(capacity);
    this.#latest = new Uint32Array(2 * capacity);
  }

  /** Takes the fingerprints of the list's next items, and ignores those beyond its capacity. */
  add(fingerprints: Buffer): void {
    for (let at = 0; at < fingerprints.length && this.size < this.counts.length; at += FINGERPRINT_BYTES) {
      const index = this.size++;
      const [low, high] = [fingerprints.readUInt32LE(at), fingerprints.readUInt32LE(at + 4)];
      const place = this.#placeOf(low, high);
      const previous = this.#latest[place];
      if (previous) {
        this.counts[index] = (this.counts[previous - 1] as number) + 1;
        this.hasRepeats = true;
      }
      this.#low[index] = low;
      this.#high[index] = high;
      this.#latest[place] = index + 1;
    }
  }

  #placeOf(low: number, high: number): number {
    const { length } = this.#latest;
    for (let place = low % length; ; place = (place + 1) % length) {
      const entry = this.#latest[place];
      if (!entry || (this.#low[entry - 1] === low && this.#high[entry - 1] === high)) return place;
    }
  }
}
