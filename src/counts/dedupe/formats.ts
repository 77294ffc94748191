import { scratchFormat } from '../../io/scratch.ts';

/**
 * `fingerprints` has two 32-bit hashes for each line of a segment; zeros for a line that is no whole paragraph. Where
 * letter case is counted, `spellings` has an odd hash of each line's capitals.
 */
export const FINGERPRINTS_FORMAT = scratchFormat('fingerprints');

/** The repeated lines of segment `s` that one shard found are `lines[starts[s]..starts[s + 1]]`. */
export const REPEATS_FORMAT = scratchFormat('repeats');
