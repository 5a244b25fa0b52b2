import { SpotbatchError } from '@spotbatch/protocol/errors';
import { encodeItem, encodeParams } from '@spotbatch/protocol/json';

/** A run of digits as long as 2^53's, where a value begins in what JSON.stringify writes. */
const MAY_HOLD_LARGE_NUMBER = /(?:^|[:,[])-?\d{16}/;
/** JavaScript prints numbers from this size up with an exponent, so nobody takes them for ids. */
const FIRST_WITH_EXPONENT = 1e21;
/** A number with no more digits than this, such as 2.5e18, was meant as it stands. */
const ROUND_DIGITS = 10;

function looksRounded(value: number): boolean {
  const size = Math.abs(value);
  return (
    size > Number.MAX_SAFE_INTEGER && size < FIRST_WITH_EXPONENT && Number(size.toPrecision(ROUND_DIGITS)) !== size
  );
}

/**
 * Turns a job's items and params into JSON, and throws for what would be dropped or changed on the way. A long id that
 * reaches the SDK as a number has lost its last digits already, which the coordinator can no longer see.
 */
export class Encoder {
  readonly #allowsLargeNumbers: boolean;

  constructor(allowsLargeNumbers = false) {
    this.#allowsLargeNumbers = allowsLargeNumbers;
  }

  readonly item = (item: unknown, index: number): string => this.#check(encodeItem(item, index), index);
  readonly params = (params: unknown): string => this.#check(encodeParams(params));

  #check(json: string, index?: number): string {
    if (this.#allowsLargeNumbers || !MAY_HOLD_LARGE_NUMBER.test(json)) return json;
    JSON.parse(json, (_, value) => {
      if (typeof value !== 'number' || !looksRounded(value)) return value;
      const field = index === undefined ? 'params' : `items[${index}]`;
      const message = `holds ${value}, which is above 2^53 and so may have lost its last digits. Read and pass ids as text. If it is a measure, give the client allowLargeNumbers`;
      throw new SpotbatchError('invalid_input', `${field} ${message}.`, { problems: [{ field, message }] });
    });
    return json;
  }
}
