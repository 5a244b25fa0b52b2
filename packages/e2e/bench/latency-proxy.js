// A process of its own, so that the delay does not depend on what the submitter is doing.
import { startProxy } from '@spotbatch/testbed';

const proxy = await startProxy(process.argv[2]);
proxy.addLatency(1);
console.log(proxy.url);
