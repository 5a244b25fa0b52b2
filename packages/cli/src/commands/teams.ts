import type { AuditEntry, TeamStatus, TokenSpec, TokenStatus } from '@spotbatch/sdk';
import { type Command, Option } from 'commander';
import { type ClientFlags, clientCommand, connect, connectAsAdmin } from '../client.ts';
import { examples, repeated, wholeNumber } from '../flags.ts';
import { answer, note } from '../terminal/output.ts';
import { table } from '../terminal/table.ts';
import { count } from '../views/wording.ts';

type Cap = number | 'none' | undefined;
type TeamFlags = ClientFlags & { task?: string[]; maxWidth?: Cap; maxLiveJobs?: Cap };
type AuditFlags = ClientFlags & { target?: string; limit: number };

const capValue = (text: string): Cap => (text === 'none' ? text : wholeNumber(1)(text));
const capOf = (cap: Cap) => (cap === 'none' ? null : cap);
const usage = (used: number, cap: number | null) => (cap === null ? count(used) : `${count(used)}/${count(cap)}`);

const describeTeams = (teams: TeamStatus[]) =>
  table(teams, {
    TEAM: (team) => team.name,
    'LIVE JOBS': (team) => usage(team.liveJobs, team.maxLiveJobs),
    WIDTH: (team) => usage(team.width, team.maxWidth),
    TASKS: (team) => team.tasks.join(',') || '-',
  });

function stateOf({ revokedAt, expiresAt }: TokenStatus): string {
  if (revokedAt) return `revoked ${revokedAt}`;
  if (!expiresAt) return 'valid';
  return `${Date.parse(expiresAt) > Date.now() ? 'valid until' : 'expired'} ${expiresAt}`;
}

const describeTokens = (tokens: TokenStatus[]) =>
  tokens.length === 0
    ? 'No tokens.'
    : table(tokens, {
        ID: (token) => token.id,
        NAME: (token) => token.name,
        ROLE: (token) => token.role,
        CREATED: (token) => token.createdAt,
        STATE: stateOf,
      });

const describeChanges = (changes: AuditEntry[]) =>
  changes.length === 0
    ? 'No changes.'
    : table(changes, {
        TIME: (change) => change.time,
        TEAM: (change) => change.team ?? '-',
        BY: ({ by }) => (by.id === by.name ? by.name : `${by.name} (${by.id})`),
        ACTION: ({ action, outcome }) => (outcome === 'done' ? action : `${action} (outcome unknown)`),
        TARGET: (change) => change.target ?? '-',
        DETAILS: ({ details }) => (Object.keys(details).length > 0 ? JSON.stringify(details) : ''),
      });

function addTeamCommand(program: Command): void {
  const team = program.command('team').description('create teams, and set their tasks and caps');

  clientCommand(team, 'set <name>')
    .description('create a team, or change the rules that are given')
    .option('--task <pattern>', 'a task that it may submit, or a prefix and *; repeat it (default: NAME/*)', repeated)
    .option('--max-width <number>', 'the most that the widths of its jobs add up to, or none', capValue)
    .option('--max-live-jobs <number>', 'the most jobs that it has at a time, or none', capValue)
    .addHelpText('after', examples("team set billing --task 'billing/*' --task resize --max-width 200"))
    .action(async (name: string, flags: TeamFlags) => {
      const spec = { tasks: flags.task, maxWidth: capOf(flags.maxWidth), maxLiveJobs: capOf(flags.maxLiveJobs) };
      await answer(flags, await connectAsAdmin(flags).teams.set(name, spec), (status) => describeTeams([status]));
    });

  clientCommand(team, 'list')
    .description("list teams with what they use of their caps; a team's token shows its own")
    .action(async (flags: ClientFlags) => answer(flags, await connectAsAdmin(flags).teams.list(), describeTeams));

  clientCommand(team, 'delete <name>')
    .description('delete a team that has no live jobs; using its name again erases what it left')
    .action(async (name: string, flags: ClientFlags) => {
      await connectAsAdmin(flags).teams.delete(name);
      await answer(flags, { name }, () => `Team ${name} is deleted.`);
    });
}

function addTokenCommand(program: Command): void {
  const token = program.command('token').description("create and revoke teams' tokens");

  clientCommand(token, 'create <team> <name>')
    .description('print a new token, named after who or what will hold it')
    .addOption(new Option('--role <role>', 'what it may do').choices(['viewer', 'submitter']).makeOptionMandatory())
    .option('--expires-in <duration>', 'it stops working after this long, such as 90d')
    .addHelpText('after', examples('token create billing nightly-ci --role submitter'))
    .action(async (team: string, name: string, flags: ClientFlags & Omit<TokenSpec, 'name'>) => {
      const spec = { name, role: flags.role, expiresIn: flags.expiresIn };
      const made = await connectAsAdmin(flags).teams.createToken(team, spec);
      if (!flags.json) note(`Token ${made.id} is a ${made.role} of team ${team}. It is shown only this once.`);
      await answer(flags, made, () => made.token);
    });

  clientCommand(token, 'list <team>')
    .description("list a team's tokens")
    .action(async (team: string, flags: ClientFlags) =>
      answer(flags, await connectAsAdmin(flags).teams.tokens(team), describeTokens),
    );

  clientCommand(token, 'revoke <team> <id>')
    .description('stop a token from working, at once')
    .action(async (team: string, id: string, flags: ClientFlags) => {
      const revoked = await connectAsAdmin(flags).teams.revokeToken(team, id);
      await answer(flags, revoked, ({ name }) => `Token ${id} (${name}) is revoked.`);
    });
}

export function addTeamCommands(program: Command): void {
  addTeamCommand(program);
  addTokenCommand(program);

  clientCommand(program, 'whoami')
    .description('say whose token is in use')
    .action(async (flags: ClientFlags) =>
      answer(flags, await connect(flags).me(), ({ name, role, team }) =>
        team ? `${name}: ${role} of team ${team}` : `${name}: ${role}`,
      ),
    );

  clientCommand(program, 'audit')
    .description('list who changed what, newest first')
    .option('--target <name>', 'only the changes to this job, schedule, token, webhook or team')
    .option('--limit <number>', 'the most entries', wholeNumber(1, 100_000), 50)
    .addHelpText('after', examples('audit --target resize-1'))
    .action(async ({ target, limit, ...flags }: AuditFlags) => {
      const { audit } = connectAsAdmin(flags);
      const changes: AuditEntry[] = [];
      let cursor: string | null = null;
      do {
        const page = await audit.list({ target, cursor, limit: Math.min(limit - changes.length, 500) });
        changes.push(...page.items);
        cursor = page.next;
      } while (cursor && changes.length < limit);
      await answer(flags, changes, describeChanges);
    });
}
