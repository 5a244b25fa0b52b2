// Takes one guard out of the built scripts, in this process alone, to show that a checker notices.
import { SCRIPTS } from '../../dist/redis/scripts.generated.js';

export const GUARDS = {
  fence: [
    ['(not live and not opening)', 'false'],
    ['held[4 + at] ~= fences[at]', 'false'],
    ["index) ~= ARGV[3] then return 'revoked'", "index) == 'none' then return 'revoked'"],
    ["if not held[1] then return 'gone' end", "if not held[1] then return { 'running', -1 } end"],
  ],
  width: [['job.width - job.running', '2 * job.width - job.running']],
  isolation: [['if ending.shareLimit then', 'if false then']],
  replay: [
    ['string.sub(lastClaim, 1, #call) == call', 'false'],
    ['if wasApplied(request) then', 'if false then'],
  ],
};

/** Connections opened from now on lack the guard. Returns what puts it back. */
export function takeOut(guard) {
  const original = { ...SCRIPTS };
  for (const [text, replacement] of GUARDS[guard]) {
    const names = Object.keys(SCRIPTS).filter((name) => SCRIPTS[name].includes(text));
    if (names.length === 0) throw new Error(`No script holds this part of the ${guard} guard any more: ${text}`);
    for (const name of names) SCRIPTS[name] = SCRIPTS[name].replaceAll(text, replacement);
  }
  return () => Object.assign(SCRIPTS, original);
}
