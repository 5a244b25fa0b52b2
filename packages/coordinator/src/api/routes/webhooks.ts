import { randomUUID } from 'node:crypto';
import { urlToHttpOptions } from 'node:url';
import { eventBody } from '@spotbatch/ledger';
import {
  EVENT_TYPES,
  plainName,
  SpotbatchError,
  TROUBLE_EVENTS,
  webhookSpec,
  webhookStatus,
  webhookTrial,
  webhookWithSecret,
} from '@spotbatch/protocol';
import { digestOf } from '@spotbatch/runtime';
import { send } from '../../webhooks/send.ts';
import { nothing, pageOf, route } from '../route.ts';

const WEBHOOK = { name: ['webhook name', plainName] } as const;
const LONGEST_URL = 2000;

/** The error does not quote the address, which may hold a secret. */
function checkUrl(text: string): string {
  try {
    const url = new URL(text);
    // This throws for a user or password that cannot be decoded.
    urlToHttpOptions(url);
    if (/^https?:$/.test(url.protocol) && url.href.length <= LONGEST_URL) return url.href;
  } catch {}
  const message = `must be an http or https address of at most ${LONGEST_URL} characters, with marks in a password percent-encoded`;
  throw new SpotbatchError('invalid_input', `Invalid webhook: url ${message}.`, {
    problems: [{ field: 'url', message }],
  });
}

export const webhookRoutes = [
  route({
    name: 'listWebhooks',
    summary: 'List webhooks, and how their deliveries go',
    method: 'GET',
    path: '/webhooks',
    access: 'admin',
    answer: pageOf(webhookStatus),
    handle: async (_, { ledger }) => ({ items: await ledger.events.webhooks.list(), next: null }),
  }),
  route({
    name: 'putWebhook',
    summary: 'Create or replace a webhook. It keeps its secret, and the events that wait for it',
    method: 'PUT',
    path: '/webhooks/:name',
    access: 'admin',
    params: WEBHOOK,
    body: webhookSpec,
    subject: 'webhook',
    answer: webhookWithSecret,
    creates: true,
    audit: ['events', 'team', 'rotateSecret'],
    async handle(call, { ledger }) {
      const { team, rotateSecret, events = team ? EVENT_TYPES : TROUBLE_EVENTS } = call.body;
      const setting = { url: checkUrl(call.body.url), events: [...new Set(events)], team };
      if (team) await ledger.teams.rules(team);
      const rotation = rotateSecret ? digestOf(call.key ?? randomUUID()) : undefined;
      const { created, ...webhook } = await ledger.events.webhooks.put(call.params.name, setting, rotation);
      if (created) call.created();
      return webhook;
    },
  }),
  route({
    name: 'deleteWebhook',
    summary: 'Delete a webhook, and the events that wait for it',
    method: 'DELETE',
    path: '/webhooks/:name',
    access: 'admin',
    params: WEBHOOK,
    answer: nothing,
    async handle({ params }, { ledger }) {
      await ledger.events.webhooks.delete(params.name);
      return {};
    },
  }),
  route({
    name: 'testWebhook',
    summary: 'Send a webhook a test event, once',
    method: 'POST',
    path: '/webhooks/:name/test',
    access: 'admin',
    params: WEBHOOK,
    answer: webhookTrial,
    audit: false,
    async handle({ params: { name } }, { ledger }) {
      const body = eventBody({ type: 'test', team: null, text: `This is a test of the webhook ${name}.`, data: {} });
      const error = await send({ ...(await ledger.events.webhooks.address(name)), id: `evt_${randomUUID()}`, body });
      return { delivered: !error, error: error ?? null };
    },
  }),
];
