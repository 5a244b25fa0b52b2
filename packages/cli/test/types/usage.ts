// Compiled by ../types.test.ts, and never run.
import { Spotbatch } from '@spotbatch/sdk';
import { checkTask, runUnit } from 'spotbatch/testing';
import { command, defineTask, type Unit } from 'spotbatch/worker';
import { expectTypeOf } from 'vitest';
import { z } from 'zod';

const tasks = {
  resize: defineTask({
    item: z.object({ path: z.string(), size: z.string().transform(Number) }),
    params: z.object({ format: z.enum(['png', 'jpeg']), quality: z.number().default(80) }),
    async run({ item, params }) {
      expectTypeOf(item).toEqualTypeOf<{ path: string; size: number }>();
      expectTypeOf(params).toEqualTypeOf<{ format: 'png' | 'jpeg'; quality: number }>();
      return { bytes: item.size };
    },
  }),
  measure: (unit: Unit<string>) => unit.item.length,
  gzip: command({ program: 'gzip', args: ['--', '{}'], item: z.string() }),
  anything: command({ program: 'true' }),
};

const client = new Spotbatch<typeof tasks>();
const [item, params] = [{ path: 'a.jpg', size: '256' }, { format: 'png' } as const];

const job = await client.submit({ task: 'resize', items: [item], params });
for await (const unit of client.results(job)) {
  expectTypeOf(unit.item).toEqualTypeOf<{ path: string; size: string }>();
  expectTypeOf(unit.result).toEqualTypeOf<{ bytes: number } | null>();
}
const measured = await client.submit({ task: 'measure', items: new Set(['a']) });
expectTypeOf((await client.unit(measured, 0)).result).toEqualTypeOf<number | null>();
await client.submit({ task: 'gzip', items: ['a'] });
await client.submit({ task: 'anything', items: [1, 'a'], params: { any: 'thing' } });
await new Spotbatch().submit({ task: 'untyped', items: [{}] });

// @ts-expect-error: there is no such task
await client.submit({ task: 'resise' });
// @ts-expect-error: its params are required
await client.submit({ task: 'resize', items: [item] });
// @ts-expect-error: not one of its formats
await client.submit({ task: 'resize', items: [item], params: { format: 'gif' } });
// @ts-expect-error: the submitter gives what the schema takes, not what it makes
await client.submit({ task: 'resize', items: [{ path: 'a.jpg', size: 256 }], params });
// @ts-expect-error: a program's schema counts too
await client.submit({ task: 'gzip', items: [1] });
// @ts-expect-error: text is not a list of items
await client.submit({ task: 'measure', items: 'files.txt' });

expectTypeOf((await runUnit(tasks.resize, { item, params })).result).toEqualTypeOf<{ bytes: number } | undefined>();
expectTypeOf((await checkTask(tasks.measure, { item: 'a' })).result).toEqualTypeOf<number | undefined>();
await checkTask(tasks.gzip, { item: 'a' });
// @ts-expect-error: the kit takes what a submitter would give
await runUnit(tasks.resize, { item: 'a.jpg', params });
