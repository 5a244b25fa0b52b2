/** The longest that the sweep leaves a live job unvisited. The ledger's test for an outage of Redis counts on it. */
export const VISIT_EVERY_MS = 2000;

/** After this long, a write that was announced by an intent can no longer be on its way. */
export const INTENT_EXPIRES_MS = 3_600_000;
