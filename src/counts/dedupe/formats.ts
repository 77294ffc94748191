import { scratchFormat } from '../../io/scratch.ts';

/** Two 32-bit hashes for each line of a segment; zeros for a line that is no whole paragraph. */
export const FINGERPRINTS_FORMAT = scratchFormat('fingerprints');

/** The repeated lines of segment `s` that one shard found are `lines[starts[s]..starts[s + 1]]`. */
export const REPEATS_FORMAT = scratchFormat('repeats');
