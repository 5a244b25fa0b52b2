export { readCheckpoint } from '@spotbatch/checkpoint';
