// Functions of four floats. Callers wrap the longer ones in `inline.always`, since a call spills every register.

function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

function total(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

function clamp(x: v128, limit: f32): v128 {
  return f32x4.pmax(f32x4.pmin(x, f32x4.splat(limit)), f32x4.splat(-limit));
}

/** The [7/6] Padé approximant, within 1e-4 everywhere. */
function tanh(value: v128): v128 {
  const x = clamp(value, 4.97);
  const square = f32x4.mul(x, x);
  let above = f32x4.add(square, f32x4.splat(378));
  above = addProduct(f32x4.splat(17325), above, square);
  above = addProduct(f32x4.splat(135135), above, square);
  let below = addProduct(f32x4.splat(3150), f32x4.splat(28), square);
  below = addProduct(f32x4.splat(62370), below, square);
  below = addProduct(f32x4.splat(135135), below, square);
  return f32x4.div(f32x4.mul(x, above), below);
}

function sigmoid(x: v128): v128 {
  const half = f32x4.splat(0.5);
  return addProduct(half, half, inline.always(tanh(f32x4.mul(x, half))));
}

/** 2^n times a series for e^r, where x = n ln 2 + r. The clamp keeps products clear of slow subnormals. */
function exp(value: v128): v128 {
  const x = clamp(value, 30);
  // Adding 1.5 × 2^23 rounds to a whole number, and leaves it in the low bits.
  const rounder = f32x4.splat(12582912);
  const shifted = addProduct(rounder, x, f32x4.splat(<f32>Math.LOG2E));
  const r = addProduct(x, f32x4.sub(rounder, shifted), f32x4.splat(<f32>Math.LN2));
  let series = addProduct(f32x4.splat(1.0 / 24), f32x4.splat(1.0 / 120), r);
  series = addProduct(f32x4.splat(1.0 / 6), series, r);
  series = addProduct(f32x4.splat(0.5), series, r);
  series = addProduct(f32x4.splat(1), series, r);
  series = addProduct(f32x4.splat(1), series, r);
  return i32x4.add(series, i32x4.shl(shifted, 23));
}

export { addProduct, exp, sigmoid, tanh, total };
