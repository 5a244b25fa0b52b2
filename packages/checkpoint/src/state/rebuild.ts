import { join } from 'node:path';
import { restoredAttachment } from './attachments.ts';
import { makeView, VIEWS, type ViewName } from './binary.ts';
import type { Node } from './flatten.ts';

const isHole = (node: Node | undefined) => Array.isArray(node) && node[0] === 'hole';

/** The reverse of `flatten`. `folder` holds the attachments, under their numbers. */
export function rebuild(root: Node, segments: ArrayBuffer[], folder: string): unknown {
  const objects: unknown[] = [];
  /** Called before an object is filled, since what it holds may refer back to it. */
  const numbered = <Value>(object: Value): Value => {
    objects.push(object);
    return object;
  };
  const pairs = (node: Node[], add: (key: unknown, value: unknown) => void) => {
    for (let index = 1; index < node.length; index += 2) add(build(node[index]), build(node[index + 1]));
  };

  function build(node: Node | undefined): unknown {
    if (!Array.isArray(node)) return node;
    const [kind, first, second, third] = node;
    switch (kind) {
      case 'undefined':
        return undefined;
      case '-0':
        return -0;
      case 'bigint':
        return BigInt(first as string);
      case 'utf16':
        return Buffer.from(first as Uint8Array).toString('utf16le');
      case 'same':
        return objects[first as number];
      case 'object':
      case 'dictionary': {
        const object = numbered(kind === 'object' ? {} : Object.create(null));
        pairs(node, (key, value) => {
          // Assigning to __proto__ would set the prototype.
          if (key !== '__proto__') object[key as string] = value;
          else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
        });
        return object;
      }
      case 'array': {
        const array = numbered<unknown[]>([]);
        for (let index = 1; index < node.length; index++) {
          if (isHole(node[index])) array.length++;
          else array.push(build(node[index]));
        }
        return array;
      }
      case 'Map': {
        const map = numbered(new Map());
        pairs(node, (key, value) => map.set(key, value));
        return map;
      }
      case 'Set': {
        const set = numbered(new Set());
        for (const member of node.slice(1)) set.add(build(member));
        return set;
      }
      case 'Date':
        return numbered(new Date(first as number));
      case 'RegExp':
        return numbered(Object.assign(new RegExp(build(first) as string, second as string), { lastIndex: third }));
      case 'directory':
      case 'stream':
        return numbered(restoredAttachment(kind, join(folder, String(Number(first)))));
      case 'ArrayBuffer':
        return numbered(segments[first as number]);
      default: {
        if (!Object.hasOwn(VIEWS, kind as string)) throw new Error(`it holds a value of the unknown kind ${kind}`);
        const segment = segments[first as number] as ArrayBuffer;
        return numbered(makeView(kind as ViewName, segment, second as number, third as number));
      }
    }
  }

  return build(root);
}
