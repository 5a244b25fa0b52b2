export { examineRedis } from '@spotbatch/ledger';
export { type Coordinator, type CoordinatorOptions, startCoordinator } from './coordinator.ts';
