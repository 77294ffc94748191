import { addProduct, total } from '../common/lanes';
import { dot } from './rows';

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;
/** Keeps the moments of idle weights from decaying into slow subnormals. */
const FLOOR: f32 = 1e-18;

/** Step number `step` (from 1) of Adam with decoupled weight decay, on four matrices of one shape. */
export function adam(
  weights: usize,
  gradients: usize,
  means: usize,
  squares: usize,
  stride: usize,
  rows: usize,
  width: usize,
  rate: f32,
  decay: f32,
  step: f32,
): void {
  const correction = Mathf.sqrt(1 - Mathf.pow(SQUARE_DECAY, step)) / (1 - Mathf.pow(MEAN_DECAY, step));
  const size = f32x4.splat(-rate * correction);
  const shrink = f32x4.splat(1 - rate * decay);
  const floor = f32x4.splat(FLOOR);
  for (let start: usize = 0; start < rows * stride; start += stride) {
    for (let at = start; at < start + width; at += 16) {
      const gradient = v128.load(gradients + at);
      const squared = addProduct(floor, gradient, gradient);
      let mean = addProduct(gradient, f32x4.sub(v128.load(means + at), gradient), f32x4.splat(MEAN_DECAY));
      mean = v128.and(mean, f32x4.gt(f32x4.abs(mean), floor));
      const square = addProduct(
        squared,
        f32x4.sub(v128.load(squares + at), squared),
        f32x4.splat(SQUARE_DECAY),
      );
      v128.store(means + at, mean);
      v128.store(squares + at, square);
      const direction = f32x4.div(mean, f32x4.add(f32x4.sqrt(square), f32x4.splat(1e-6)));
      v128.store(weights + at, addProduct(f32x4.mul(v128.load(weights + at), shrink), size, direction));
    }
  }
}

/**
 * AdaGrad with one sum of squares for a whole row: row indices[i] of the table, unless that is negative, moves
 * against gradients[i] times the `mask`.
 */
export function adagrad(
  table: usize,
  tableStride: usize,
  squares: usize,
  gradients: usize,
  gradientStride: usize,
  indices: usize,
  mask: usize,
  rows: usize,
  width: usize,
  rate: f32,
): void {
  for (let row: usize = 0; row < rows; row++, gradients += gradientStride) {
    const index = load<i32>(indices + row * 4);
    if (index < 0) continue;
    let lanes = f32x4.splat(0);
    for (let at: usize = 0; at < width; at += 16) {
      const gradient = f32x4.mul(v128.load(gradients + at), v128.load(mask + at));
      lanes = addProduct(lanes, gradient, gradient);
    }
    const square = load<f32>(squares + <usize>index * 4) + total(lanes);
    store<f32>(squares + <usize>index * 4, square);
    const size = f32x4.splat(-rate / Mathf.sqrt(square));
    const target = table + <usize>index * tableStride;
    for (let at: usize = 0; at < width; at += 16) {
      const gradient = f32x4.mul(v128.load(gradients + at), v128.load(mask + at));
      v128.store(target + at, addProduct(v128.load(target + at), size, gradient));
    }
  }
}

/** Moves each row along its gradient, the way that harms it most, by `share` of its own length. */
export function perturb(
  values: usize,
  gradients: usize,
  stride: usize,
  rows: usize,
  width: usize,
  share: f32,
): void {
  for (let start: usize = 0; start < rows * stride; start += stride) {
    const row = values + start;
    const gradient = gradients + start;
    const size = f32x4.splat(
      share * Mathf.sqrt(dot(row, row, width) / (dot(gradient, gradient, width) + FLOOR)),
    );
    for (let at: usize = 0; at < width; at += 16) {
      v128.store(row + at, addProduct(v128.load(row + at), size, v128.load(gradient + at)));
    }
  }
}
