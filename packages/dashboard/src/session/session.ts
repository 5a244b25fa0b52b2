import { Spotbatch, SpotbatchError } from '@spotbatch/sdk';
import { createContext, use } from 'react';

export interface Session {
  /** Null for the admin, who sees all teams. */
  team: string | null;
  mayChange: boolean;
  mayDrain: boolean;
  /** The client that acts in a team. With none named, the admin's lists hold all teams. */
  client(team?: string): Spotbatch;
}

export async function openSession(token: string): Promise<Session> {
  const url = new URL('.', location.href).href;
  // Pages ask again by themselves, and should say soon that the coordinator is away.
  const client = (team?: string) => new Spotbatch({ url, token, team, retryForMs: 1000 });
  const { team, role } = await client().me();
  return { team, mayChange: role !== 'viewer', mayDrain: role === 'operator' || role === 'admin', client };
}

export const SessionContext = createContext<Session | null>(null);
export const useSession = (): Session => use(SessionContext) as Session;

export const isRefusedToken = (error: unknown) => error instanceof SpotbatchError && error.code === 'unauthorized';
