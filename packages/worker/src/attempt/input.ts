import type { StandardSchemaV1 } from '@standard-schema/spec';
import { PermanentError } from '../tasks/definition.ts';

/** Applies a task's schema. A bad item can never work, and bad params can work for no unit. */
export async function conform(schema: StandardSchemaV1, value: unknown, field: 'item' | 'params'): Promise<unknown> {
  const checked = await schema['~standard'].validate(value);
  if (!checked.issues) return checked.value;
  const faults = checked.issues.slice(0, 5).map(({ path = [], message }) => {
    const keys = path.map((step) => String(typeof step === 'object' ? step.key : step));
    return `${[field, ...keys].join('.')}: ${message}`;
  });
  throw new PermanentError(`The task's schema refuses ${faults.join('; ')}`, { failJob: field === 'params' });
}
