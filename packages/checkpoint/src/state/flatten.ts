import { isDeepStrictEqual, types } from 'node:util';
import { CheckpointError } from '../errors.ts';
import { type Attachment, kindOf } from './attachments.ts';
import { type BinaryNode, makeView, planSegments, type Segment, type Span, VIEWS, type ViewName } from './binary.ts';

/** This depth fits well inside the stack of any thread that has to read the state back. */
export const MAX_DEPTH = 500;
/** Limits the holes in an array, since one assignment to a high index makes billions of them. */
const MAX_HOLES = 10_000_000;
const HOLE: Node = ['hole'];

/** What MessagePack holds as it is, or a list that begins with the name of a kind. */
export type Node = null | boolean | number | string | Uint8Array | Node[];

export interface Flattened {
  root: Node;
  segments: Segment[];
  attachments: Attachment[];
}

const VIEW_NAMES = new Map<unknown, ViewName>(
  Object.entries(VIEWS).map(([name, { prototype }]) => [prototype, name as ViewName]),
);

/** UTF-8 has no lone surrogates, and decoders drop a byte-order mark at the start. */
const NOT_UTF8 = /^\uFEFF|\p{Surrogate}/u;

/** A property, an index, or text that stands in the path as it is. */
type Step = string | number | { text: string };

function describe(step: Step): string {
  if (typeof step === 'object') return step.text;
  return typeof step === 'string' && /^[A-Za-z_$][\w$]*$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
}

/** The path is gathered on the way out, so that a state with no fault pays nothing for it. */
class Refusal extends Error {
  readonly steps: Step[] = [];
}

function refuse(what: string, remedy: string): never {
  throw new Refusal(`is ${what}, which would not come back the same from a checkpoint. ${remedy}`);
}

/** Comparing with a copy that has only the value's data finds added properties without listing millions of indexes. */
function requireBare(value: object, bareCopy?: object): void {
  if (bareCopy ? isDeepStrictEqual(value, bareCopy) : Reflect.ownKeys(value).length === 0) return;
  refuse(`${value.constructor.name} data with added properties`, 'Keep those beside it, in a plain object.');
}

class Flattener {
  readonly spans = new Map<ArrayBuffer, Span[]>();
  readonly attachments: Attachment[] = [];
  /** Objects are numbered as they are first met, which is also the order in which they are rebuilt. */
  readonly #numbers = new Map<object, number>();
  #depth = 0;

  node(value: unknown): Node {
    switch (typeof value) {
      case 'boolean':
        return value;
      case 'number':
        return Object.is(value, -0) ? ['-0'] : value;
      case 'string':
        return NOT_UTF8.test(value) ? ['utf16', Buffer.from(value, 'utf16le')] : value;
      case 'undefined':
        return ['undefined'];
      case 'bigint':
        return ['bigint', value.toString()];
      case 'object':
        return value === null ? null : this.#object(value);
      default:
        return refuse(`a ${typeof value}`, 'Save only data, and make the rest again after restore().');
    }
  }

  #child(value: unknown, step: Step | (() => Step)): Node {
    try {
      return this.node(value);
    } catch (error) {
      if (error instanceof Refusal) error.steps.unshift(typeof step === 'function' ? step() : step);
      throw error;
    }
  }

  #object(value: object): Node {
    const number = this.#numbers.get(value);
    if (number !== undefined) return ['same', number];
    this.#numbers.set(value, this.#numbers.size);
    if (++this.#depth > MAX_DEPTH) throw new Refusal(`is more than ${MAX_DEPTH} levels deep. Use a list instead.`);
    const node = this.#contents(value);
    this.#depth--;
    return node;
  }

  #contents(value: object): Node {
    if (types.isProxy(value)) refuse('a Proxy', 'Save the data behind it.');
    const prototype = Object.getPrototypeOf(value);
    if (prototype === Object.prototype || prototype === null) {
      const kind = kindOf(value);
      if (kind) return [kind, this.attachments.push(value as Attachment) - 1];
      return this.#properties(value, [prototype ? 'object' : 'dictionary']);
    }
    if (prototype === Array.prototype && Array.isArray(value)) return this.#elements(value);
    if (prototype === Map.prototype && types.isMap(value)) return this.#entries(value);
    if (prototype === Set.prototype && types.isSet(value)) {
      requireBare(value);
      return ['Set', ...[...value].map((member, index) => this.#child(member, () => ({ text: `<member ${index}>` })))];
    }
    if (prototype === Date.prototype && types.isDate(value)) {
      requireBare(value);
      return ['Date', value.getTime()];
    }
    if (prototype === RegExp.prototype && types.isRegExp(value)) {
      requireBare(value, Object.assign(new RegExp(value), { lastIndex: value.lastIndex }));
      return ['RegExp', this.node(value.source), value.flags, value.lastIndex];
    }
    if (prototype === ArrayBuffer.prototype && types.isArrayBuffer(value)) {
      requireBare(value);
      return this.#binary('ArrayBuffer', value, 0, value.byteLength);
    }
    const name = VIEW_NAMES.get(prototype);
    if (name && ArrayBuffer.isView(value)) {
      const { buffer, byteOffset, byteLength } = value;
      if (!types.isArrayBuffer(buffer)) refuse('a view of shared memory', 'Save a copy of it.');
      requireBare(value, byteLength > 0 ? makeView(name, buffer, byteOffset, byteLength) : undefined);
      return this.#binary(name, buffer, byteOffset, byteLength);
    }
    const remedy =
      Symbol.asyncIterator in value
        ? 'Wrap a stream as stream(() => ...).'
        : 'Save its data as a plain object, and build it again after restore().';
    return refuse(`an instance of ${prototype.constructor?.name || 'a class'}`, remedy);
  }

  #properties(value: object, node: Node[]): Node {
    for (const key of Reflect.ownKeys(value)) {
      if (typeof key === 'symbol') refuse(`an object with the key ${String(key)}`, 'Use text for keys.');
      const property = Object.getOwnPropertyDescriptor(value, key) as PropertyDescriptor;
      if (!('value' in property && property.enumerable)) {
        // The task loader adds this to an imported JSON file, and it is none of the task's data.
        if (key === 'default' && property.value === value) continue;
        const what = 'value' in property ? 'hidden property' : 'getter or setter';
        refuse(`an object with the ${what} ${JSON.stringify(key)}`, 'Make it an ordinary property.');
      }
      node.push(this.node(key), this.#child(property.value, key));
    }
    return node;
  }

  #elements(value: unknown[]): Node {
    const node: Node[] = ['array'];
    let holes = 0;
    for (let index = 0; index < value.length; index++) {
      const element = value[index];
      if (element !== undefined || index in value) node.push(this.#child(element, index));
      else if (++holes <= MAX_HOLES) node.push(HOLE);
      else throw new Refusal(`is an array with more than ${MAX_HOLES} empty places. Use a Map instead.`);
    }
    requireBare(value, value.slice());
    return node;
  }

  #entries(value: Map<unknown, unknown>): Node {
    requireBare(value);
    const node: Node[] = ['Map'];
    for (const [key, entry] of value) {
      const place = (node.length - 1) / 2;
      const isPlain = typeof key === 'string' || typeof key === 'number';
      node.push(
        this.#child(key, () => ({ text: `<key ${place}>` })),
        this.#child(entry, () => ({ text: isPlain ? `.get(${JSON.stringify(key)})` : `<value ${place}>` })),
      );
    }
    return node;
  }

  #binary(name: BinaryNode[0], buffer: ArrayBuffer, start: number, bytes: number): Node {
    if ((buffer as { resizable?: boolean }).resizable) refuse('in a resizable ArrayBuffer', 'Save a copy of it.');
    const node: BinaryNode = [name, 0, 0, bytes];
    const spans = this.spans.get(buffer) ?? [];
    spans.push({ node, start, end: start + bytes, met: this.#numbers.size });
    this.spans.set(buffer, spans);
    return node;
  }
}

/** Checks a state, and parts it into a tree for MessagePack, binary data (not yet copied) and attachments. */
export function flatten(state: unknown): Flattened {
  const flattener = new Flattener();
  try {
    const root = flattener.node(state);
    return { root, segments: planSegments(flattener.spans), attachments: flattener.attachments };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const steps = error.steps.map(describe);
    const path = steps.length > 12 ? [...steps.slice(0, 8), '…', ...steps.slice(-3)] : steps;
    throw new CheckpointError('unsupported_state', `state${path.join('')} ${error.message}`);
  }
}
