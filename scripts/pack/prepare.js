// npm runs `prepare` before it packs the root, which is how it installs from a git URL. npm and pnpm also run it after
// each install in a checkout, where there is nothing to do. Only the first kind of run is told where the package is.
import { fail, ROOT } from '../shell.js';
import { buildPackages } from '../workspace.js';
import { assembleCommand } from './command.js';

// npm passes --global on to the install that it runs in its temporary clone, and is left with a link to a deleted folder.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === 'true') {
  fail(
    'npm cannot install this globally from a git URL. Run `npm pack URL`, then `npm install --global ./spotbatch-*.tgz`.',
  );
}

if (process.env.npm_package_resolved) {
  // These variables describe the outer install, which waits for this script. The install in this checkout must not
  // inherit them.
  for (const name of ['package_resolved', 'config_global', 'config_location', 'config_prefix', 'config_omit']) {
    delete process.env[`npm_${name}`];
  }
  buildPackages();
  assembleCommand(ROOT);
}
