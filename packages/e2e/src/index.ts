export { CLI, type CommandResult, type Coordinator, type ServiceOptions, System } from './system.ts';
