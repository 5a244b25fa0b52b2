// npm runs `prepare` before it packs the root, which is how it installs from a git URL. npm and pnpm also run it after
// each install in a checkout, where there is nothing to do. Only the first kind of run is told where the package is.
import { ROOT } from '../shell.js';
import { buildPackages } from '../workspace.js';
import { assembleCommand } from './command.js';

if (process.env.npm_package_resolved) {
  // They are about the install that is waiting for this one.
  for (const name of ['package_resolved', 'config_global', 'config_location', 'config_prefix', 'config_omit']) {
    delete process.env[`npm_${name}`];
  }
  buildPackages();
  assembleCommand(ROOT);
}
