export {
  ask,
  type DeploymentOptions,
  LAYOUTS,
  type Layout,
  type RedisDeployment,
  startDeployment,
} from './deployment.ts';
export { proxyDeployment } from './deployment-proxy.ts';
export { freePort } from './ports.ts';
export { type Exit, type ProcessOptions, startProcess, type TestProcess } from './process.ts';
export { isRunning, processState } from './process-state.ts';
export { signalWholeService, treeOf } from './process-tree.ts';
export { findProgram } from './programs.ts';
export { type FaultProxy, startProxy } from './proxy.ts';
export { type RedisOptions, type RedisServer, startRedis } from './redis.ts';
export { type S3Server, s3Available, startS3 } from './s3.ts';
export { tempDir } from './temp-dir.ts';
export { until } from './until.ts';
