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
}

/** Comes back as one ArrayBuffer: `padding` zeros, then these bytes. */
export interface Segment {
  padding: number;
  bytes: Uint8Array;
}

/**
 * Views that overlap share a segment, so that a write through one still shows in the other after a restore. Bytes that
 * no view covers are left out: a small Buffer lies in a pool beside other data, which must not reach the store.
 */
export function planSegments(spansByBuffer: Map<ArrayBuffer, Span[]>): Segment[] {
  const segments: Segment[] = [];
  for (const [buffer, spans] of spansByBuffer) {
    const groups: { start: number; end: number; alignment: number; members: Span[] }[] = [];
    for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
      let group = groups.at(-1);
      // An empty view at the very end of a group belongs to it as well.
      if (!group || (span.start >= group.end && span.end > group.end)) {
        group = { start: span.start, end: span.end, alignment: 1, members: [] };
        groups.push(group);
      }
      group.end = Math.max(group.end, span.end);
      group.alignment = Math.max(group.alignment, elementBytes(span.node[0]));
      group.members.push(span);
    }
    for (const { start, end, alignment, members } of groups) {
      // A Float64Array must begin at a multiple of 8, also when the bytes that it overlaps do not.
      const padding = start % alignment;
      for (const { node, start: from } of members) {
        node[1] = segments.length;
        node[2] = from - start + padding;
      }
      segments.push({ padding, bytes: end > start ? new Uint8Array(buffer, start, end - start) : new Uint8Array() });
    }
  }
  return segments;
}
