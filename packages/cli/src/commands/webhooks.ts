import type { EventType, WebhookStatus } from '@spotbatch/sdk';
import type { Command } from 'commander';
import { type ClientFlags, clientCommand, connectAsAdmin } from '../client.ts';
import { EXIT } from '../exit-codes.ts';
import { examples, repeated } from '../flags.ts';
import { answer, note } from '../terminal/output.ts';
import { table } from '../terminal/table.ts';

type SetFlags = ClientFlags & { event?: EventType[]; onlyTeam?: string; rotateSecret?: boolean };

const describeWebhooks = (webhooks: WebhookStatus[]) =>
  webhooks.length === 0
    ? 'No webhooks.'
    : table(webhooks, {
        NAME: (hook) => hook.name,
        TO: (hook) => hook.origin,
        TEAM: (hook) => hook.team ?? '*',
        PENDING: (hook) => hook.pending,
        DELIVERED: (hook) => hook.delivered,
        DROPPED: (hook) => hook.dropped,
        EVENTS: (hook) => hook.events.join(','),
        ERROR: (hook) => hook.error ?? '',
      });

export function addWebhookCommands(program: Command): void {
  const webhook = program.command('webhook').description('have events sent to an address');

  clientCommand(webhook, 'set <name> <address>')
    .description('create or replace a webhook, and print its signing secret')
    .option('--event <type>', 'a type of event to send; repeat it (default: trouble, or all for one team)', repeated)
    .option('--only-team <name>', "send only this team's events")
    .option('--rotate-secret', 'replace the signing secret')
    .addHelpText('after', examples('webhook set on-call https://hooks.example.com/spotbatch'))
    .action(async (name: string, url: string, flags: SetFlags) => {
      // Not --team, which a variable can set: that must not narrow a webhook unseen.
      const spec = { url, events: flags.event, team: flags.onlyTeam, rotateSecret: flags.rotateSecret };
      const hook = await connectAsAdmin(flags).webhooks.set(name, spec);
      const whose = hook.team ? `team ${hook.team}` : 'every team';
      if (!flags.json) note(`Webhook ${name} gets ${hook.events.join(', ')} of ${whose}, signed with this secret:`);
      await answer(flags, hook, () => hook.secret);
    });

  clientCommand(webhook, 'list')
    .description('list webhooks, and how their deliveries go')
    .action(async (flags: ClientFlags) => answer(flags, await connectAsAdmin(flags).webhooks.list(), describeWebhooks));

  clientCommand(webhook, 'test <name>')
    .description('send a test event; exit with 3 unless it is taken')
    .action(async (name: string, flags: ClientFlags) => {
      const trial = await connectAsAdmin(flags).webhooks.test(name);
      if (!trial.delivered) process.exitCode = EXIT.unreachable;
      await answer(flags, trial, ({ error }) => (error ? `Not delivered: ${error}.` : 'Delivered.'));
    });

  clientCommand(webhook, 'delete <name>')
    .description('delete a webhook, and the events that wait for it')
    .action(async (name: string, flags: ClientFlags) => {
      await connectAsAdmin(flags).webhooks.delete(name);
      await answer(flags, { name }, () => `Webhook ${name} is deleted.`);
    });
}
