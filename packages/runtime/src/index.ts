export { type Checks, cannotListen, loopChecks, readiness, serveProbes } from './health.ts';
export { createLogger, type Logger, type LogSettings, relayLogger, settingsOf, writeLine } from './log.ts';
export { type Loop, startLoop } from './loop.ts';
