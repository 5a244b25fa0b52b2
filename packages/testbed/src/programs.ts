import { delimiter } from 'node:path';
import { fileURLToPath } from 'node:url';
import which from 'which';

const INSTALLED = fileURLToPath(new URL('../../../.tools/bin', import.meta.url));

/** The path of the first of these programs that is on PATH, or that `npm test` installed into the checkout. */
export function findProgram(...names: string[]): string | undefined {
  const path = [process.env.PATH, INSTALLED].join(delimiter);
  return names.map((name) => which.sync(name, { path, nothrow: true })).find((found) => found !== null);
}
