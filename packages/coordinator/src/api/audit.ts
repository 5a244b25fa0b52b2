import { createHash, randomBytes } from 'node:crypto';
import type { Change } from '@spotbatch/ledger';
import { ERROR_STATUS, SpotbatchError } from '@spotbatch/protocol';
import type { Call, Route, RouteParts } from './route.ts';

type Fields = Record<string, unknown> | undefined;

function describe(route: Route, { caller, team, params, body }: Call): Change {
  const { id, name, team: named, ...details } = params;
  for (const field of route.audit || []) details[field] = (body as Fields)?.[field];
  const target = (id ?? name ?? (body as Fields)?.id ?? named ?? null) as string | null;
  const by = { id: caller.id, name: caller.name };
  // Webhooks and workers belong to no team, and their names can tell of any.
  const owner = route.access === 'admin' || route.access === 'operate' ? caller.team : team;
  return { team: (named as string | undefined) ?? owner, by, action: route.name, target, details };
}

/**
 * Runs a call that changes something, and records who made it. The record is begun alongside the call's first step, so
 * that it costs no round trip and outlives a crash; it is completed, or taken back, while the answer is on its way.
 */
export async function audited(route: Route, call: Call, { ledger, log }: RouteParts, act: () => Promise<unknown>) {
  const change = describe(route, call);
  const id = call.key
    ? createHash('sha256')
        .update(JSON.stringify([call.key, change]))
        .digest('base64url')
        .slice(0, 16)
    : randomBytes(12).toString('base64url');
  const [begun, acted] = await Promise.allSettled([ledger.teams.auditLog.record(id, 'begun', change), act()]);
  // If this write is lost, the entry stays, with an unknown outcome.
  const close = (step: 'done' | 'refused') => void ledger.teams.auditLog.record(id, step, change).catch(() => {});
  if (acted.status === 'rejected') {
    if (acted.reason instanceof SpotbatchError && ERROR_STATUS[acted.reason.code] < 500) close('refused');
    throw acted.reason;
  }
  const made = route.creates && (acted.value as Fields)?.id;
  if (typeof made === 'string') change.target = made;
  close('done');
  log.info(change, 'changed');
  if (begun.status === 'rejected') throw begun.reason;
  return acted.value;
}
