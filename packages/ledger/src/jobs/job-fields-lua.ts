import type { Field } from './field-types.ts';
import { JOB_FIELDS } from './job-fields.ts';

const FIELDS = Object.entries(JOB_FIELDS);

/** Comparisons rather than a table, which Lua would build anew for every call of a script. */
const isOfKind = (wanted: Field<unknown>['kind']): string =>
  FIELDS.flatMap(([name, { kind }]) => (kind === wanted ? `field == '${name}'` : [])).join(' or ');

const initialValues = FIELDS.flatMap(([name, { initial }]) =>
  initial === undefined ? [] : `${name} = ${JSON.stringify(initial)}`,
);

/** The job's schema as Lua. A script's line `--@schema NAME` stands for the statement of that name. */
export const SCHEMA_LUA = {
  isText: `local isText = ${isOfKind('text')}`,
  isOptional: `local isOptional = ${isOfKind('optional number')}`,
  initialValues: `local initialValues = { ${initialValues.join(', ')} }`,
};
