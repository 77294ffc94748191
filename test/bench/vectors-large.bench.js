// Lookups in a generated table of 1,000,000 × 300, whose files take 7 GB.
import { lookupRows } from './vectors/lookups.js';
import { largeTable } from './vectors/tables.js';

export default async function* () {
  yield* lookupRows('1M × 300', await largeTable(), 'word5', 128);
}
