export { digestOf, presentedDigest } from './bearer.ts';
export { type Checks, cannotListen, loopChecks, readiness } from './health.ts';
export { createLogger, type Logger, type LogSettings, relayLogger, settingsOf, writeLine } from './log.ts';
export { type Loop, startLoop } from './loop.ts';
export { checkMetricsReader, serveProbes } from './probes.ts';
export { succeedsWithin } from './time-limit.ts';
