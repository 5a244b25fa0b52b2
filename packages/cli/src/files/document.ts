import { messageOf } from '@spotbatch/protocol/errors';
import { numberFault } from '@spotbatch/protocol/exact-json';
import { formatBytes, LIMITS } from '@spotbatch/protocol/limits';
import { isScalar, isSeq, LineCounter, type Node, parseDocument, type Scalar, visit, type YAMLError } from 'yaml';
import { shorten } from '../terminal/printable.ts';
import type { TextFile } from './text.ts';

const MOST_CHARACTERS = 1024 * 1024;
const MOST_ALIASES = 100;

/** Spellings that nobody means as anything but a number: 12, 0.5, 2.0, 1e-3, 2.5e6. */
const PLAIN_NUMBER = /^-?((0|[1-9]\d*)(\.(0|\d*[1-9]))?|\d(\.\d+)?[eE][-+]?\d{1,3})$/;
const LEADING_ZERO = /^[-+]?0\d/;
/**
 * A no-break space in the indentation, or after a key or dash, as text copied from a web page has. YAML takes it for a
 * letter.
 */
const PASTED_SPACE = /^ *(- *)?([\w./-]+: *)?\u00a0/gm;
/** A value that begins with * or @ and lacks the quotes that YAML needs, as in `cron: @daily`. */
const UNQUOTED = /^ *\w+: +[*@]/;

const REMEDIES: Partial<Record<YAMLError['code'], string>> = {
  MULTIPLE_DOCS: 'a second document begins here. Keep one in each file.',
  TAB_AS_INDENT: 'YAML cannot be indented with tabs. Use spaces.',
  BLOCK_AS_IMPLICIT_KEY: 'this is not valid YAML. Check the indentation, and put text that holds ": " in quotes.',
  BAD_DQ_ESCAPE: 'this backslash starts no known escape. Double it or, in YAML, use single quotes.',
  RESOURCE_EXHAUSTION: `it is nested too deeply. The limit is ${LIMITS.nesting} levels.`,
};

async function readWhole(file: TextFile): Promise<string> {
  let text = '';
  for await (const chunk of file.chunks()) {
    text += chunk;
    if (text.length <= MOST_CHARACTERS) continue;
    const remedy = 'Keep items in a file of their own, and give its path as `items`.';
    throw file.fault(`it is over the limit of ${formatBytes(MOST_CHARACTERS)}. ${remedy}`);
  }
  return text;
}

/**
 * Checks a value that YAML read as a number, but that may be meant as text: an id, a version or a postcode. One with a
 * leading zero is turned back into text. Returns the fault, if there is one.
 */
function checkNumber(scalar: Scalar, isJson: boolean): string | undefined {
  const text = scalar.source ?? '';
  if (LEADING_ZERO.test(text)) {
    scalar.value = text;
    return undefined;
  }
  if (isJson || PLAIN_NUMBER.test(text)) return numberFault(text);
  const asNumber = Number.isFinite(scalar.value) ? `Write ${scalar.value} for the number, or put` : 'Put';
  return `${shorten(text, 60)} would be read as ${scalar.value}. ${asNumber} it in quotes to keep it as text.`;
}

/** The value in a YAML or JSON file. JSON is YAML too, so one parser gives the line and column for both. */
export async function readDocument(file: TextFile): Promise<unknown> {
  const text = await readWhole(file);
  const isJson = /\.json$/i.test(file.name);
  const lineCounter = new LineCounter();
  const faultAt = (offset: number | undefined, message: string) => {
    const { line, col } = lineCounter.linePos(offset ?? 0);
    return file.fault(message, line, col);
  };
  const document = parseDocument(text, {
    lineCounter,
    schema: isJson ? 'json' : 'core',
    merge: !isJson,
    stringKeys: true,
    resolveKnownTags: false,
    prettyErrors: false,
    // The YAML library's check for duplicate keys takes quadratic time, so they are checked below.
    uniqueKeys: false,
  });
  const [pasted] = text.matchAll(PASTED_SPACE);
  if (pasted) throw faultAt(pasted.index + pasted[0].length - 1, 'a no-break space stands here. Type a plain one.');
  // A warning means that something, such as an unknown tag, was dropped.
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) {
    const generic = `this is not valid ${isJson ? 'JSON' : 'YAML'}: ${shorten(problem.message)}.`;
    const line = text.slice(text.lastIndexOf('\n', problem.pos[0]) + 1);
    const quote = UNQUOTED.test(line) ? ' Put text that begins with * or @ in quotes.' : '';
    throw faultAt(problem.pos[0], REMEDIES[problem.code] ?? generic + quote);
  }

  const refuse = (node: Node, message: string | undefined) => {
    if (message) throw faultAt(node.range?.[0], message);
  };
  visit(document, {
    Map(_, map) {
      const seen = new Set<unknown>();
      for (const { key } of map.items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) refuse(key, `${shorten(String(key.value), 60)} is given twice. Keep one.`);
        seen.add(key.value);
      }
    },
    Scalar(_, scalar, path) {
      if (typeof scalar.value === 'number') refuse(scalar, checkNumber(scalar, isJson));
      if (scalar.value === null && scalar.source === '' && isSeq(path.at(-1))) {
        refuse(scalar, 'this entry of the list is empty. Remove it, or write null.');
      }
    },
  });
  try {
    return document.toJS({ maxAliasCount: MOST_ALIASES });
  } catch (error) {
    const isExcess = messageOf(error).includes('Excessive alias');
    const remedy = `its aliases expand more than ${MOST_ALIASES} times. Put what the units share in params.`;
    throw file.fault(isExcess ? remedy : `this is not valid YAML: ${shorten(messageOf(error))}.`);
  }
}
