// All matrices here share one stride, and have a column for each of `tags` tags, then padding.
// Row `tags` of the transitions is the start of the sentence.
import { addProduct, exp, total } from '../common/lanes';
import { addRow, dot } from './rows';

// Few of a token's tags matter, so the loops over the earlier tag visit only those that can.

/** A tag with less forward probability than this is not followed up: that is below a float's precision. */
const NEGLIGIBLE: f32 = 1e-7;
/** The bytes of a row whose tags one word of bits covers. */
const GROUP: usize = 128;

/** A bit for each cell of the group at byte `start` of a row that is at least `limit`. */
function atLeast(row: usize, start: usize, width: usize, limit: f32): u32 {
  let bits: u32 = 0;
  for (let at: usize = 0; at < min(GROUP, width - start); at += 16) {
    bits |= i32x4.bitmask(f32x4.ge(v128.load(row + start + at), f32x4.splat(limit))) << (<i32>(at >> 2));
  }
  return bits;
}

function fill(row: usize, width: usize, value: f32): void {
  for (let at: usize = 0; at < width; at += 16) v128.store(row + at, f32x4.splat(value));
}

function greatest(row: usize, width: usize): f32 {
  let best = v128.load(row);
  for (let at: usize = 16; at < width; at += 16) best = f32x4.pmax(best, v128.load(row + at));
  best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(best, v128.shuffle<f32>(best, best, 1, 0, 3, 2)), 0);
}

/** Scores of −∞ keep the padding off every path. */
function closePadding(scores: usize, stride: usize, length: usize, tags: usize, width: usize): void {
  for (let row = scores; row < scores + length * stride; row += stride) {
    for (let at = tags * 4; at < width; at += 4) store<f32>(row + at, -Infinity);
  }
}

/** target = e^(scores − shift), with the shift that makes the greatest 1. Returns the shift. */
function exponentiate(target: usize, scores: usize, width: usize): f32 {
  const shift = greatest(scores, width);
  for (let at: usize = 0; at < width; at += 16) {
    const score = v128.load(scores + at);
    const isTag = f32x4.ne(score, f32x4.splat(-Infinity));
    v128.store(target + at, v128.and(inline.always(exp(f32x4.sub(score, f32x4.splat(shift)))), isTag));
  }
  return shift;
}

function sum(row: usize, width: usize): f32 {
  let lanes = v128.load(row);
  for (let at: usize = 16; at < width; at += 16) lanes = f32x4.add(lanes, v128.load(row + at));
  return total(lanes);
}

function scale(target: usize, source: usize, width: usize, factor: f32): void {
  for (let at: usize = 0; at < width; at += 16) {
    v128.store(target + at, f32x4.mul(v128.load(source + at), f32x4.splat(factor)));
  }
}

function multiplyCells(target: usize, factors: usize, width: usize): void {
  for (let at: usize = 0; at < width; at += 16) {
    v128.store(target + at, f32x4.mul(v128.load(target + at), v128.load(factors + at)));
  }
}

/** Each row's probabilities by itself. Returns the sum of the logarithms of the normalisers. */
export function softmax(
  target: usize,
  scores: usize,
  stride: usize,
  length: usize,
  tags: usize,
  width: usize,
): f64 {
  closePadding(scores, stride, length, tags, width);
  let logarithm: f64 = 0;
  for (let at: usize = 0; at < length * stride; at += stride) {
    const shift = exponentiate(target + at, scores + at, width);
    const normaliser = sum(target + at, width);
    scale(target + at, target + at, width, 1 / normaliser);
    logarithm += shift + Mathf.log(normaliser);
  }
  return logarithm;
}

/**
 * Forward-backward over `factors`, the exponentials of the transitions. Returns the logarithm of the sum over
 * all paths. Tag i is followed by j at token t with probability before[t][i] × factors[i][j] × after[t][j].
 */
export function marginals(
  target: usize,
  scores: usize,
  factors: usize,
  before: usize,
  after: usize,
  stride: usize,
  length: usize,
  tags: usize,
  width: usize,
): f64 {
  closePadding(scores, stride, length, tags, width);
  let logarithm: f64 = 0;
  const last = (length - 1) * stride;
  fill(before, width, 0);
  store<f32>(before + tags * 4, 1);
  // A loop apart: its rows do not wait for one another.
  for (let at: usize = 0; at <= last; at += stride) logarithm += exponentiate(after + at, scores + at, width);
  let product: f64 = 1;
  for (let at: usize = 0; at <= last; at += stride) {
    fill(target + at, width, 0);
    for (let group: usize = 0; group < width; group += GROUP) {
      for (let bits = atLeast(before + at, group, width, NEGLIGIBLE); bits; bits &= bits - 1) {
        const tag = group / 4 + ctz(bits);
        const weight = v128.load32_splat(before + at + tag * 4);
        for (let p = target + at, q = factors + tag * stride; p < target + at + width; p += 16, q += 16) {
          v128.store(p, addProduct(v128.load(p), weight, v128.load(q)));
        }
      }
    }
    const normaliser = dot(target + at, after + at, width);
    scale(after + at, after + at, width, 1 / normaliser);
    multiplyCells(target + at, after + at, width);
    if (at < last) scale(before + at + stride, target + at, width, 1);
    product *= normaliser;
    if (at < last && product > 1e-200 && product < 1e200) continue;
    logarithm += Math.log(product);
    product = 1;
  }
  for (let at = last; at > 0; at -= stride) {
    const earlier = at - stride;
    fill(target + earlier, width, 0);
    for (let group: usize = 0; group < width; group += GROUP) {
      for (let bits = atLeast(before + at, group, width, NEGLIGIBLE); bits; bits &= bits - 1) {
        const tag = group / 4 + ctz(bits);
        store<f32>(target + earlier + tag * 4, dot(factors + tag * stride, after + at, width));
      }
    }
    multiplyCells(after + earlier, target + earlier, width);
    multiplyCells(target + earlier, before + at, width);
  }
  return logarithm;
}

/** Of the tags whose cell in `row` is within `reach` of the greatest, the best once `column` is added. */
function bestTag(row: usize, width: usize, reach: f32, column: usize, stride: usize): usize {
  const limit = greatest(row, width) - reach;
  let best: usize = 0;
  let bestScore: f32 = -Infinity;
  for (let group: usize = 0; group < width; group += GROUP) {
    for (let bits = atLeast(row, group, width, limit); bits; bits &= bits - 1) {
      const tag = group / 4 + ctz(bits);
      const score = load<f32>(row + tag * 4) + (column ? load<f32>(column + tag * stride) : 0);
      best = select(tag, best, score > bestScore);
      bestScore = max(score, bestScore);
    }
  }
  return best;
}

/**
 * Writes the best sequence of tags to `path`, using `best` as scratch. `transitions` may be 0, for none. No two
 * of them differ by more than `reach`, so a tag that trails by more is on no best path.
 */
export function viterbi(
  path: usize,
  scores: usize,
  transitions: usize,
  reach: f32,
  best: usize,
  stride: usize,
  length: usize,
  tags: usize,
  width: usize,
): void {
  closePadding(scores, stride, length, tags, width);
  for (let at: usize = 0; transitions && at < length * stride; at += stride) {
    const row = best + at;
    if (at) {
      const limit = greatest(row - stride, width) - reach;
      fill(row, width, -Infinity);
      for (let group: usize = 0; group < width; group += GROUP) {
        for (let bits = atLeast(row - stride, group, width, limit); bits; bits &= bits - 1) {
          const tag = group / 4 + ctz(bits);
          const earlier = v128.load32_splat(row - stride + tag * 4);
          for (let p = row, q = transitions + tag * stride; p < row + width; p += 16, q += 16) {
            v128.store(p, f32x4.pmax(v128.load(p), f32x4.add(earlier, v128.load(q))));
          }
        }
      }
    } else scale(row, transitions + tags * stride, width, 1);
    addRow(row, scores + at, width);
  }
  let column: usize = 0;
  for (let token = <isize>length - 1; token >= 0; token--) {
    const tag = bestTag((transitions ? best : scores) + token * stride, width, reach, column, stride);
    store<i32>(path + token * 4, <i32>tag);
    if (transitions) column = transitions + tag * 4;
  }
}
