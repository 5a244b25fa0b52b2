/** The views that a state may hold, under the names that the format gives them. */
export const VIEWS = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
  Buffer,
};

export type ViewName = keyof typeof VIEWS;

const elementBytes = (name: ViewName | 'ArrayBuffer') =>
  name === 'ArrayBuffer' || name === 'DataView' || name === 'Buffer' ? 1 : VIEWS[name].BYTES_PER_ELEMENT;

export function makeView(name: ViewName, buffer: ArrayBuffer, offset: number, bytes: number): ArrayBufferView {
  if (name === 'Buffer') return Buffer.from(buffer, offset, bytes);
  const View = VIEWS[name] as new (buffer: ArrayBuffer, offset: number, length: number) => ArrayBufferView;
  return new View(buffer, offset, bytes / elementBytes(name));
}

/** Filled in by `planSegments`, once every view is known. */
export type BinaryNode = [name: ViewName | 'ArrayBuffer', segment: number, offset: number, bytes: number];

export interface Span {
  node: BinaryNode;
  start: number;
  end: number;
  /** Rises in the order in which the views were met. */
  met: number;
}

/** Comes back as one ArrayBuffer: `padding` zeros, then these bytes. */
export interface Segment {
  padding: number;
  bytes: Uint8Array;
}

interface Group extends Omit<Span, 'node'> {
  buffer: ArrayBuffer;
  alignment: number;
  members: Span[];
}

function groupOverlapping(buffer: ArrayBuffer, spans: Span[]): Group[] {
  const groups: Group[] = [];
  let group: Group | undefined;
  for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    // An empty view shares no bytes, wherever it lies.
    const isEmpty = span.end === span.start;
    const own: Group =
      !isEmpty && group && span.start < group.end ? group : { ...span, buffer, alignment: 1, members: [] };
    if (own.members.length === 0) groups.push(own);
    if (!isEmpty) group = own;
    own.end = Math.max(own.end, span.end);
    own.met = Math.min(own.met, span.met);
    own.alignment = Math.max(own.alignment, elementBytes(span.node[0]));
    own.members.push(span);
  }
  return groups;
}

/**
 * Views that overlap share a segment, so that a write through one still shows in the other after a restore. Bytes that
 * no view covers are left out: a small Buffer lies in a pool beside other data, which must not reach the store.
 */
export function planSegments(spansByBuffer: Map<ArrayBuffer, Span[]>): Segment[] {
  const groups = [...spansByBuffer].flatMap(([buffer, spans]) => groupOverlapping(buffer, spans));
  // In the state's own order and not in that of memory, so that the same state gives the same bytes.
  groups.sort((a, b) => a.met - b.met);
  return groups.map(({ buffer, start, end, alignment, members }, segment) => {
    // A Float64Array must begin at a multiple of 8, also when the bytes that it overlaps do not.
    const padding = start % alignment;
    for (const { node, start: from } of members) {
      node[1] = segment;
      node[2] = from - start + padding;
    }
    return { padding, bytes: end > start ? new Uint8Array(buffer, start, end - start) : new Uint8Array() };
  });
}
