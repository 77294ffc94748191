// Adds a row to the graph as HNSW adds one to its lowest layer. A list is rows with their scores, best first.

import { boundsOf, enter, linkAt, scaleOf, score, strideOf, walk, widen } from './walk';

/** Whether one of the chosen rows, whose values are widened at `values`, is nearer to a row than its `cosine`. */
function isCovered(row: usize, cosine: f32, chosen: usize, chosenEnd: usize, values: usize): bool {
  for (; chosen < chosenEnd; chosen += 8, values += strideOf() * 2)
    if (inline.always(score(row, values)) * scaleOf(load<u32>(chosen)) > cosine) return true;
  return false;
}

/**
 * Links a row to at most `most` of a list: its `nearest`, and the others that no better one leads to. They are moved
 * to the list's front, and their end is returned.
 */
function choose(row: usize, list: usize, end: usize, most: usize, nearest: usize, values: usize): usize {
  const bounds = boundsOf(row);
  const scale = scaleOf(row);
  let count: usize = 0;
  for (let at = list; at < end && count < most; at += 8) {
    const other = <usize>load<u32>(at);
    if (count >= nearest && isCovered(other, load<f32>(at, 4) * scale, list, list + count * 8, values))
      continue;
    widen(other, values + count * strideOf() * 2);
    store<u32>(list + count * 8, other);
    store<u32>(linkAt(<usize>load<u32>(bounds) + count++), other);
  }
  store<u32>(bounds, load<u32>(bounds) + <u32>count, 4);
  return list + count * 8;
}

/** Chooses again among a row's links, once they fill their room. */
function prune(row: usize, most: usize, nearest: usize, list: usize, values: usize): void {
  widen(row, values);
  let end = list;
  for (let link = load<u32>(boundsOf(row)); link < load<u32>(boundsOf(row), 4); link++, end += 8) {
    const other = load<u32>(linkAt(link));
    enter(list, end + 8, other, score(other, values));
  }
  choose(row, list, end, most, nearest, values);
}

/** Each row has room for twice `most` links, and `values` for `most` widened rows. The rest is as for `walk`. */
export function insert(
  row: usize,
  most: usize,
  nearest: usize,
  values: usize,
  seeds: usize,
  seedCount: usize,
  breadth: usize,
  beam: usize,
  fresh: usize,
): void {
  widen(row, values);
  const found = walk(values, seeds, seedCount, breadth, beam, fresh);
  const end = choose(row, beam, beam + found * 8, most, nearest, values);
  for (let at = beam; at < end; at += 8) {
    const other = <usize>load<u32>(at);
    const bounds = boundsOf(other);
    const last = load<u32>(bounds, 4);
    store<u32>(linkAt(last), row);
    store<u32>(bounds, last + 1, 4);
    if (<usize>(last + 1 - load<u32>(bounds)) == 2 * most) prune(other, most, nearest, fresh, values);
  }
}
