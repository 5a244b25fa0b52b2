import { Center, Loader } from '@mantine/core';
import { QueryCache, QueryClient, QueryClientProvider, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ErrorNotice, useLatestError } from '../live/loaded.tsx';
import { isRefusedToken, openSession, SessionContext } from './session.ts';
import { SignIn } from './sign-in.tsx';
import { setToken, useToken } from './token.ts';

const RETRY_MS = 2000;

function SessionProvider({ token, children }: { token: string; children: ReactNode }) {
  const query = useQuery({
    queryKey: ['session'],
    queryFn: () => openSession(token),
    staleTime: 'static',
    refetchInterval: ({ state }) => (state.data ? false : RETRY_MS),
  });
  const error = useLatestError(query);
  if (query.data) return <SessionContext value={query.data}>{children}</SessionContext>;
  return <Center h="80vh">{error ? <ErrorNotice error={error} /> : <Loader aria-label="Signing in" />}</Center>;
}

/** Each token has its own cache, so that nothing which one saw is shown to the next. */
function SignedIn({ token, onRefused, children }: { token: string; onRefused(): void; children: ReactNode }) {
  const [queries] = useState(
    () =>
      new QueryClient({
        queryCache: new QueryCache({ onError: (error) => isRefusedToken(error) && onRefused() }),
        // A coordinator on loopback can be reached with no network.
        defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
      }),
  );
  return (
    <QueryClientProvider client={queries}>
      <SessionProvider token={token}>{children}</SessionProvider>
    </QueryClientProvider>
  );
}

/** Shows its children to those who have signed in, until their token is refused. */
export function RequireSignIn({ children }: { children: ReactNode }) {
  const token = useToken();
  const [wasRefused, setWasRefused] = useState(false);
  if (!token) return <SignIn wasRefused={wasRefused} onAccepted={() => setWasRefused(false)} />;
  function refused() {
    setWasRefused(true);
    setToken(null);
  }
  return (
    <SignedIn key={token} token={token} onRefused={refused}>
      {children}
    </SignedIn>
  );
}
