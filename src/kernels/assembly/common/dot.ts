/** The dot product of 8-bit codes, a multiple of 16 of them, and as many 16-bit values. */
export function dotWithCodes(codes: usize, end: usize, values: usize): i32 {
  let sums = i32x4.splat(0);
  do {
    const low = i32x4.dot_i16x8_s(v128.load8x8_s(codes), v128.load(values));
    const high = i32x4.dot_i16x8_s(v128.load8x8_s(codes, 8), v128.load(values, 16));
    sums = i32x4.add(sums, i32x4.add(low, high));
    codes += 16;
    values += 32;
  } while (codes < end);
  sums = i32x4.add(sums, v128.shuffle<i32>(sums, sums, 2, 3, 0, 1));
  return i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1);
}
