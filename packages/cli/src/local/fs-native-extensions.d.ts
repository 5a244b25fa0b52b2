// Pinned in package.json: version 1.6 crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  /** Takes an exclusive lock that lasts until every copy of the descriptor is closed. False if it is held. */
  export function tryLock(descriptor: number): boolean;
}
