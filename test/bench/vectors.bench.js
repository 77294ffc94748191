// Lookups in the vectors of the Portuguese corpus.
import { lookupRows } from './vectors/lookups.js';
import { portugueseTable } from './vectors/tables.js';

export default async function* () {
  yield* lookupRows('pt', await portugueseTable(), 'rei', 1000);
}
