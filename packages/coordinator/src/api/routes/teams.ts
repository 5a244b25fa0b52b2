import { createHmac, randomUUID } from 'node:crypto';
import {
  auditEntry,
  auditQuery,
  identity,
  newToken,
  plainName,
  teamSpec,
  teamStatus,
  tokenSpec,
  tokenStatus,
} from '@spotbatch/protocol';
import { digestOf } from '@spotbatch/runtime';
import { z } from 'zod';
import { DeletedTeam, deleteTeam } from '../../teams/deleted-team.ts';
import { TOKEN_PREFIX } from '../auth.ts';
import { nothing, pageOf, route } from '../route.ts';

const TEAM = { team: ['team name', plainName] } as const;
const tokenId = z
  .string()
  .regex(/^[0-9a-f]{12}$/, { error: 'must be the 12 characters that the list of tokens shows' });
const ROLES = { view: 'viewer', submit: 'submitter', operate: 'operator', admin: 'admin' } as const;

export const teamRoutes = [
  route({
    name: 'getMe',
    summary: 'Say whose token this is',
    method: 'GET',
    path: '/me',
    access: 'view',
    answer: identity,
    handle: async ({ caller: { id, name, access, team } }) => ({ id, name, role: ROLES[access], team }),
  }),
  route({
    name: 'listTeams',
    summary: "List teams with their rules and what they use of their caps: the token's own, or all for the admin",
    method: 'GET',
    path: '/teams',
    access: 'view',
    answer: pageOf(teamStatus),
    async handle({ scope }, { ledger }) {
      return { items: scope ? [await ledger.teams.status(scope)] : await ledger.teams.list(), next: null };
    },
  }),
  route({
    name: 'putTeam',
    summary: 'Create a team, or change the rules that are given',
    method: 'PUT',
    path: '/teams/:team',
    access: 'admin',
    params: TEAM,
    body: teamSpec,
    answer: teamStatus,
    creates: true,
    audit: ['tasks', 'maxWidth', 'maxLiveJobs'],
    async handle(call, { ledger, teamEraser }) {
      const deleted = await ledger.teams.findDeletion(call.params.team);
      if (deleted) await teamEraser.erase(new DeletedTeam(ledger, deleted));
      const { status, created } = await ledger.teams.put(call.params.team, call.body, deleted);
      if (created) call.created();
      return status;
    },
  }),
  route({
    name: 'deleteTeam',
    summary: 'Delete a team that has no live jobs and no schedules, and its tokens',
    method: 'DELETE',
    path: '/teams/:team',
    access: 'admin',
    params: TEAM,
    answer: nothing,
    async handle({ params }, { ledger }) {
      await deleteTeam(ledger, params.team);
      return {};
    },
  }),
  route({
    name: 'createToken',
    summary: 'Create a token for a team',
    method: 'POST',
    path: '/teams/:team/tokens',
    access: 'admin',
    params: TEAM,
    body: tokenSpec,
    subject: 'token',
    answer: newToken,
    creates: true,
    audit: ['name', 'role'],
    async handle({ params: { team }, body: { name, role, expiresIn }, key = randomUUID(), created }, { ledger }) {
      // A replay has to give the same token, which is stored nowhere. So it is derived from the caller's key, which
      // Redis never sees, and a salt that Redis soon forgets.
      const id = digestOf(JSON.stringify([team, name, role, key])).slice(0, 12);
      const mac = createHmac('sha256', await ledger.teams.tokens.salt(id));
      const token = TOKEN_PREFIX + mac.update(key).digest('hex');
      const status = await ledger.teams.tokens.create({
        id,
        team,
        name,
        role,
        digest: digestOf(token),
        lifeMs: expiresIn,
      });
      created();
      return { ...status, token };
    },
  }),
  route({
    name: 'listTokens',
    summary: "List a team's tokens, less their secrets",
    method: 'GET',
    path: '/teams/:team/tokens',
    access: 'admin',
    params: TEAM,
    answer: pageOf(tokenStatus),
    async handle({ params }, { ledger }) {
      await ledger.teams.rules(params.team);
      return { items: await ledger.teams.tokens.list(params.team), next: null };
    },
  }),
  route({
    name: 'revokeToken',
    summary: 'Revoke a token, at once on every coordinator',
    method: 'DELETE',
    path: '/teams/:team/tokens/:id',
    access: 'admin',
    params: { ...TEAM, id: ['token id', tokenId] },
    answer: tokenStatus,
    handle: ({ params }, { ledger }) => ledger.teams.tokens.revoke(params.team, params.id),
  }),
  route({
    name: 'listChanges',
    summary: 'Read who changed what, newest first',
    method: 'GET',
    path: '/audit',
    access: 'view',
    query: auditQuery,
    answer: pageOf(auditEntry),
    handle: ({ query, scope }, { ledger }) => ledger.teams.auditLog.list({ ...query, team: scope }),
  }),
];
