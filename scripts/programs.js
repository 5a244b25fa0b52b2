import { join } from 'node:path';
import { fail, findProgram, linkProgram, say, step, TOOLS } from './shell.js';

/** What can be installed: other names that serve as well, and the package that has it under each manager. */
const PROGRAMS = {
  'redis-server': { or: ['valkey-server'], conda: 'redis-server', brew: 'redis', apt: 'redis-server' },
  weed: { conda: 'seaweedfs', brew: 'seaweedfs' },
  parallel: { conda: 'parallel', brew: 'parallel', apt: 'parallel' },
  python3: { conda: 'python', brew: 'python', apt: 'python3' },
  promtool: { brew: 'prometheus', apt: 'prometheus' },
  chromium: { or: ['chromium-browser', 'google-chrome'], apt: 'chromium' },
  'docker-compose': { conda: 'docker-compose', brew: 'docker-compose' },
};

/**
 * Package managers, in order of preference: conda needs no root, and changes nothing outside the checkout but its own
 * cache.
 */
const MANAGERS = {
  conda: {
    clients: ['micromamba', 'mamba', 'conda'],
    install(client, pkg, name) {
      const prefix = join(TOOLS, name);
      const done = step([client, 'create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', pkg]);
      if (done) linkProgram(name, join(prefix, 'bin', name));
      return done;
    },
  },
  brew: { clients: ['brew'], install: (client, pkg) => step([client, 'install', pkg]) },
  apt: {
    clients: ['apt-get'],
    install(client, pkg) {
      const apt = [...(process.getuid() === 0 ? [] : ['sudo']), 'env', 'DEBIAN_FRONTEND=noninteractive', client, '-qq'];
      // One unreachable source fails the update, but need not stop the install.
      step([...apt, 'update']);
      return step([...apt, 'install', '-y', '--no-install-recommends', pkg]);
    },
  },
};

/** Makes sure that a program is on PATH, installing it if need be. False if this machine has no way to get it. */
export function provide(name) {
  if (!Object.hasOwn(PROGRAMS, name)) fail(`${name} is not one of: ${Object.keys(PROGRAMS).join(', ')}.`);
  const program = PROGRAMS[name];
  const isThere = () => findProgram([name, ...(program.or ?? [])]) !== undefined;
  if (isThere()) return true;
  const managers = Object.entries(MANAGERS).filter(([manager]) => program[manager]);
  for (const [manager, { clients, install }] of managers) {
    const client = findProgram(clients);
    if (!client) continue;
    say(`${name} is not on PATH. Installing ${program[manager]} with ${client}.`);
    if (install(client, program[manager], name) && isThere()) return true;
  }
  const clients = managers.flatMap(([, manager]) => manager.clients).join(', ');
  say(`${name} is not on PATH and could not be installed. Put it there, or make one of these work: ${clients}.`);
  return false;
}
