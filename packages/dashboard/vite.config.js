import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses, so that the page also works under a proxy's path.
  base: './',
  // The coordinator puts a fresh nonce in place of this word.
  html: { cspNonce: 'SPOTBATCH_NONCE' },
  build: {
    // The policy allows no data: addresses.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
    // The libraries' "use client" speaks to React servers, and there is none here.
    rolldownOptions: { onLog: (level, log, pass) => log.code === 'MODULE_LEVEL_DIRECTIVE' || pass(level, log) },
    license: { fileName: 'licenses.md' },
  },
  // For `pnpm vite` beside `spotbatch dev`.
  server: { proxy: { '/v1': 'http://127.0.0.1:7420' } },
});
