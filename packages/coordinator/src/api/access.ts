import { SpotbatchError, type TeamRules } from '@spotbatch/protocol';

/** What a route asks of its caller. Each includes those before it. */
export const ACCESS = {
  view: "any token, within the token's team",
  submit: "a submitter's token, within the token's team",
  operate: 'the admin token, or SPOTBATCH_TOKEN where no admin token is set',
  admin: 'the admin token (SPOTBATCH_ADMIN_TOKEN)',
} as const;

export type Access = keyof typeof ACCESS;

const RANK: Record<Access, number> = { view: 0, submit: 1, operate: 2, admin: 3 };

/** Who is calling. */
export interface Caller {
  /** The token's id, or the name of the setting that holds it. */
  id: string;
  name: string;
  /** Null for the admin. */
  team: string | null;
  access: Access;
  /** The rules of its team, where they came with the token. */
  rules?: TeamRules;
}

const may = (caller: Caller, access: Access): boolean => RANK[caller.access] >= RANK[access];

export function authorise(caller: Caller, access: Access): void {
  if (may(caller, access)) return;
  const message =
    access === 'submit'
      ? "This token is a viewer's, and changes nothing. Ask the admin for a submitter's token."
      : `This needs ${ACCESS[access]}.`;
  throw new SpotbatchError('forbidden', message);
}
