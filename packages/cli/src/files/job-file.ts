import { dirname, isAbsolute, join, sep } from 'node:path';
import { SpotbatchError } from '@spotbatch/protocol/errors';
import type { Spec } from '@spotbatch/sdk';
import type { JobFlags } from '../job-flags.ts';
import { readDocument } from './document.ts';
import { STANDARD_INPUT, TextFile } from './text.ts';

/** A file's fields, less the `$schema` that is there for editors. */
export async function readFields(path: string, example: string): Promise<Record<string, unknown>> {
  const file = new TextFile(path, null);
  const value = await readDocument(file);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    const found = value === null ? 'it is empty' : `it holds ${Array.isArray(value) ? 'a list' : 'only one value'}`;
    throw file.fault(`${found}, but must hold fields, as in "${example}".`);
  }
  const { $schema: _, ...fields } = value as Record<string, unknown>;
  try {
    JSON.stringify(fields);
  } catch {
    throw file.fault('an alias stands inside the value that it names.');
  }
  return fields;
}

export function besideJobFile(items: string, jobFile: string): string {
  if (items === STANDARD_INPUT || isAbsolute(items)) return items;
  // A job file written on Windows names its items with backslashes.
  return join(dirname(jobFile), items.replaceAll('\\', sep));
}

/** Items from a file are read as they are asked for. `path` is that of the job file, if there is one. */
export async function applyJobFlags(spec: Record<string, unknown>, flags: JobFlags, path = '.'): Promise<Spec> {
  for (const name of ['id', 'width', 'completions'] as const) if (flags[name] !== undefined) spec[name] = flags[name];
  const itemsPath = flags.items ?? (typeof spec.items === 'string' ? besideJobFile(spec.items, path) : undefined);
  if (itemsPath === STANDARD_INPUT && path === STANDARD_INPUT) {
    throw new SpotbatchError('invalid_input', 'The job and its items cannot both come from standard input.');
  }
  if (itemsPath !== undefined) spec.items = (await import('../items/read-items.ts')).readItems(itemsPath, flags);
  return spec as Spec;
}

export async function readJobFile(path: string, flags: JobFlags): Promise<Spec> {
  return applyJobFlags(await readFields(path, 'task: resize'), flags, path);
}
