export { type Coordinator, type CoordinatorOptions, startCoordinator } from './coordinator.ts';
