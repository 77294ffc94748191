import { defineJob } from '../jobs/job.ts';
import { rowsInMemory } from './rows.ts';
import { exactSearch, type Probe, type Search } from './search.ts';

interface Args {
  /** In shared memory. A thread is only ever given one table. */
  values: Float32Array;
  dimensions: number;
  probes: Probe[];
  k: number;
}

let search: Search | undefined;

export default defineJob('vectors/search', ({ values, dimensions, probes, k }: Args) => {
  search ??= exactSearch(rowsInMemory(values, dimensions));
  return search(probes, k);
});
