import { scratchFormat } from '../io/scratch.ts';

// A run holds the packed rows of one batch of the spool, and its counts of periods, until the runs are summed into the store.
export const RUN_FORMAT = scratchFormat('run');
