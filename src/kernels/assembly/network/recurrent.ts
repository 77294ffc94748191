// One direction of an LSTM whose input gate is one minus its forget gate:
//   cell = forget × earlier cell + (1 − forget) × candidate,   state = output × cell.
// A row of the trace has five parts, each `width` wide: the forget gate, the output gate, the candidate, the
// cell and the earlier state. Negative strides run the sentence backwards.
import { addProduct, sigmoid, tanh } from '../common/lanes';
import { multiplyRow, multiplyRowTransposed } from './multiply';
import { addRoundedRow } from './rounded';

/** The trace's gates arrive holding what the tokens add to them. A limit marks the weights as rounded. */
export function recur(
  trace: usize,
  traceStride: isize,
  states: usize,
  stateStride: isize,
  weights: usize,
  weightStride: usize,
  length: usize,
  width: usize,
  roundedStep: f32,
  roundedLimit: f32,
): void {
  const zero = f32x4.splat(0);
  for (let step: usize = 0; step < length; step++, trace += traceStride, states += stateStride) {
    const earlier = states - stateStride;
    if (step && roundedLimit)
      addRoundedRow(trace, earlier, weights, roundedStep, roundedLimit, 3 * width, width);
    else if (step) multiplyRow(trace, trace, earlier, 4, weights, weightStride, 3 * width, width / 4);
    for (let p = trace; p < trace + 2 * width; p += 16) v128.store(p, inline.always(sigmoid(v128.load(p))));
    for (let at: usize = 0; at < width; at += 16) {
      const p = trace + at;
      const candidate = inline.always(tanh(v128.load(p + 2 * width)));
      const earlierCell = step ? v128.load(p + 3 * width - traceStride) : zero;
      const cell = addProduct(candidate, v128.load(p), f32x4.sub(earlierCell, candidate));
      v128.store(p + 2 * width, candidate);
      v128.store(p + 3 * width, cell);
      v128.store(p + 4 * width, step ? v128.load(earlier + at) : zero);
      v128.store(states + at, f32x4.mul(v128.load(p + width), cell));
    }
  }
}

/** Turns the first three parts of the trace into their gradients, given those of the states. */
export function recurBackward(
  trace: usize,
  traceStride: isize,
  gradients: usize,
  gradientStride: isize,
  weights: usize,
  weightStride: usize,
  length: usize,
  width: usize,
): void {
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  for (let step = <isize>length - 1; step >= 0; step--) {
    const row = trace + step * traceStride;
    const gradient = gradients + step * gradientStride;
    for (let at: usize = 0; at < width; at += 16) {
      const p = row + at;
      const forget = v128.load(p);
      const output = v128.load(p + width);
      const candidate = v128.load(p + 2 * width);
      const cell = p + 3 * width;
      const ofState = f32x4.mul(v128.load(gradient + at), output);
      // The later step left in its cell's place what flows back to this one.
      const ofCell = f32x4.add(ofState, step < <isize>length - 1 ? v128.load(cell + traceStride) : zero);
      const ofCandidate = f32x4.mul(ofCell, f32x4.sub(one, forget));
      const change = f32x4.sub(step ? v128.load(cell - traceStride) : zero, candidate);
      v128.store(p, f32x4.mul(f32x4.mul(ofCandidate, forget), change));
      v128.store(p + width, f32x4.mul(f32x4.mul(ofState, v128.load(cell)), f32x4.sub(one, output)));
      v128.store(p + 2 * width, f32x4.mul(ofCandidate, f32x4.sub(one, f32x4.mul(candidate, candidate))));
      v128.store(cell, f32x4.mul(ofCell, forget));
    }
    const earlier = gradient - gradientStride;
    if (step) multiplyRowTransposed(earlier, earlier, row, weights, weightStride, width, 3 * width);
  }
}
