// Each number of a row is rounded to one of six levels, so that three of them, a triple, have 216 codes. Those
// are the row's sketch. A query's squared distance from a sketch is a sum of table entries, one a triple. An entry
// holds a byte for each of 64 queries, its lanes, so one addition of 16 bytes does the work of 48 multiplications.

export const LEVELS: usize = 6;
export const LANES: usize = 64;
export const TABLE_BYTES: usize = LEVELS * LEVELS * LEVELS * LANES;
/** A gap is one less the cosine of a query and a sketch, in these units, and never more than it truly is. */
export const GAP_UNITS: f32 = 256;
/** A row's tilt is its angle with its sketch, rounded up to these steps a radian. The last tilt stands for any. */
export const TILTS: usize = 128;
/** A fine row is its 8-bit codes, zeros up to a multiple of 16 bytes, and in the last eight its scale and error. */
export const FINE_TRAILER: usize = 8;
