// All matrices here share one stride, and have a column for each of `tags` tags, then padding.
// Row `tags` of the transitions is the start of the sentence.
import { exp, total } from './lanes';
import { multiplyRow, multiplyRowTransposed } from './multiply';

function fillPadding(row: usize, tags: usize, width: usize, value: f32): void {
  for (let at = tags * 4; at < width; at += 4) store<f32>(row + at, value);
}

function greatest(row: usize, width: usize): f32 {
  let best = v128.load(row);
  for (let at: usize = 16; at < width; at += 16) best = f32x4.pmax(best, v128.load(row + at));
  best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(best, v128.shuffle<f32>(best, best, 1, 0, 3, 2)), 0);
}

/** target = e^(scores − shift), with the shift that makes the greatest 1. Returns the shift. */
function exponentiate(target: usize, scores: usize, tags: usize, width: usize): f32 {
  fillPadding(scores, tags, width, -Infinity);
  const shift = greatest(scores, width);
  for (let at: usize = 0; at < width; at += 16) {
    const score = v128.load(scores + at);
    const isTag = f32x4.ne(score, f32x4.splat(-Infinity));
    v128.store(target + at, v128.and(exp(f32x4.sub(score, f32x4.splat(shift))), isTag));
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
  let logarithm: f64 = 0;
  for (let at: usize = 0; at < length * stride; at += stride) {
    const shift = exponentiate(target + at, scores + at, tags, width);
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
  let logarithm: f64 = 0;
  const last = (length - 1) * stride;
  fillPadding(before, 0, width, 0);
  store<f32>(before + tags * 4, 1);
  for (let at: usize = 0; at <= last; at += stride) {
    const shift = exponentiate(after + at, scores + at, tags, width);
    multiplyRow(target + at, 0, before + at, 4, factors, stride, width, tags + 1);
    let lanes = f32x4.splat(0);
    for (let p = at; p < at + width; p += 16) {
      lanes = f32x4.add(lanes, f32x4.mul(v128.load(target + p), v128.load(after + p)));
    }
    const normaliser = total(lanes);
    scale(after + at, after + at, width, 1 / normaliser);
    multiplyCells(target + at, after + at, width);
    if (at < last) scale(before + at + stride, target + at, width, 1);
    logarithm += shift + Mathf.log(normaliser);
  }
  for (let at = last; at > 0; at -= stride) {
    const earlier = at - stride;
    multiplyRowTransposed(target + earlier, 0, after + at, factors, stride, width, width);
    multiplyCells(after + earlier, target + earlier, width);
    multiplyCells(target + earlier, before + at, width);
  }
  return logarithm;
}

/** The tag with the greatest sum of its cell in `row` and its cell in `column`; the first on a tie. */
function bestTag(row: usize, column: usize, stride: usize, tags: usize): usize {
  let best: usize = 0;
  let bestScore: f32 = -Infinity;
  for (let tag: usize = 0; tag < tags; tag++) {
    const score = load<f32>(row + tag * 4) + (column ? load<f32>(column + tag * stride) : 0);
    if (score > bestScore) {
      best = tag;
      bestScore = score;
    }
  }
  return best;
}

/** Writes the best sequence of tags to `path`, using `best` as scratch. `transitions` may be 0, for none. */
export function viterbi(
  path: usize,
  scores: usize,
  transitions: usize,
  best: usize,
  stride: usize,
  length: usize,
  tags: usize,
  width: usize,
): void {
  for (let at: usize = 0; transitions && at < length * stride; at += stride) {
    for (let column: usize = 0; column < width; column += 32) {
      let low = at ? f32x4.splat(-Infinity) : v128.load(transitions + tags * stride + column);
      let high = at ? low : v128.load(transitions + tags * stride + column, 16);
      const end = best + at - stride + tags * 4;
      for (let p = best + at - stride, q = transitions + column; at && p < end; p += 4, q += stride) {
        const earlier = v128.load32_splat(p);
        low = f32x4.pmax(low, f32x4.add(earlier, v128.load(q)));
        high = f32x4.pmax(high, f32x4.add(earlier, v128.load(q, 16)));
      }
      v128.store(best + at + column, f32x4.add(low, v128.load(scores + at + column)));
      v128.store(best + at + column, f32x4.add(high, v128.load(scores + at + column, 16)), 16);
    }
  }
  let column: usize = 0;
  for (let token = <isize>length - 1; token >= 0; token--) {
    const tag = bestTag((transitions ? best : scores) + token * stride, column, stride, tags);
    store<i32>(path + token * 4, <i32>tag);
    if (transitions) column = transitions + tag * 4;
  }
}
