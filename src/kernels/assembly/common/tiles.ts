// What the scans share: the 8-bit tiles that ../cosine describes, queries, and the list of rows found.

export const TILE_ROWS: usize = 8;
export const TILE_HEADER: usize = 64;
/** A query is its floor, its step, its error bound, 4 spare bytes, then its 16-bit values. */
export const QUERY_HEADER: usize = 16;

export function report(found: usize, query: usize, row: usize, estimate: f32, error: f32): usize {
  store<u32>(found, <u32>query);
  store<u32>(found, <u32>row, 4);
  store<f32>(found, estimate, 8);
  store<f32>(found, error, 12);
  return found + 16;
}
