// Preloaded into esbuild's process. V8 would otherwise spend more CPU optimising esbuild than the build itself takes.
import { setFlagsFromString } from 'node:v8';

setFlagsFromString('--no-wasm-dynamic-tiering');
setFlagsFromString('--no-wasm-tier-up');
