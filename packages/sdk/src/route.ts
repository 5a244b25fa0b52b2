import { SpotbatchError } from '@spotbatch/protocol/errors';

/** A template tag for paths of the API, which keeps each value inside its own segment. */
export function route(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  const segments = values.map((value) => {
    // URLs drop these segments however they are escaped, which would address something else.
    if ((typeof value === 'string' && !/^\.{0,2}$/.test(value)) || Number.isInteger(value)) {
      return encodeURIComponent(value);
    }
    const shown = typeof value === 'string' ? JSON.stringify(value) : String(value);
    throw new SpotbatchError('invalid_input', `${shown} is not the id of a job, a unit or a worker.`);
  });
  return `/v1${String.raw(parts, ...segments)}`;
}

export type Query = Record<string, string | number | readonly string[] | null | undefined>;

export function queryString(query: Query = {}): string {
  const search = new URLSearchParams();
  for (const [name, given] of Object.entries(query)) {
    for (const value of [given ?? []].flat()) search.append(name, String(value));
  }
  const text = search.toString();
  return text && `?${text}`;
}
