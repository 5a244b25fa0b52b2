import { useSyncExternalStore } from 'react';

/**
 * The token's key in the browser's storage holds the path, so that coordinators under different paths of one origin
 * keep separate tokens.
 */
const KEY = `spotbatch-token:${location.pathname}`;
const listeners = new Set<() => void>();

/** Stores the token, or signs out with null. With `remember` the token outlasts the tab. */
export function setToken(token: string | null, remember = false): void {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(KEY);
  if (token) (remember ? localStorage : sessionStorage).setItem(KEY, token);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener('storage', listener);
  return () => {
    listeners.delete(listener);
    removeEventListener('storage', listener);
  };
}

export const useToken = (): string | null =>
  useSyncExternalStore(subscribe, () => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));

function takeTokenFromAddress(): void {
  if (!location.hash.startsWith('#token=')) return;
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  history.replaceState(null, '', location.pathname);
  setToken(token, true);
}

/** `#token=TOKEN` signs in, and leaves the address at once. Call it before the router begins to listen. */
export function acceptSignInLinks(): void {
  takeTokenFromAddress();
  addEventListener('popstate', takeTokenFromAddress);
}
