// Loaded into every thread of every service: lets the run skew its clock, and take a guard out of its scripts.
import { readFileSync } from 'node:fs';
import { takeOut } from '../../ledger/test/model/guards.js';

const TrueDate = Date;
let skewMs = 0;
setInterval(() => {
  skewMs = Number(readFileSync(process.env.CHAOS_SKEW_FILE, 'utf8'));
}, 200).unref();

const now = () => TrueDate.now() + skewMs;
globalThis.trueTime = TrueDate.now;
globalThis.Date = new Proxy(TrueDate, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
  get: (target, name) => (name === 'now' ? now : target[name]),
});

if (process.env.CHAOS_WITHOUT) takeOut(process.env.CHAOS_WITHOUT);
