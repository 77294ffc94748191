// The typed arrays that files hold and kernels work on, by the names that a stored header gives them.
export const ARRAY_TYPES = {
  u8: Uint8Array,
  i8: Int8Array,
  u16: Uint16Array,
  i16: Int16Array,
  u32: Uint32Array,
  i32: Int32Array,
  f32: Float32Array,
  f64: Float64Array,
};
export type ArrayType = keyof typeof ARRAY_TYPES;
export type ArrayOf<T extends ArrayType> = (typeof ARRAY_TYPES)[T]['prototype'];
export type TypedArray = ArrayOf<ArrayType>;

/** A cache line. */
export const ALIGNMENT = 64;

export const padded = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
export const bytesOf = (array: TypedArray): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

export function typeOf(array: TypedArray): ArrayType {
  const types = Object.keys(ARRAY_TYPES) as ArrayType[];
  return types.find((type) => array instanceof ARRAY_TYPES[type]) as ArrayType;
}

/** Whether an array is free of NaN and infinity. */
export function areFinite(array: TypedArray): boolean {
  if (array instanceof Float64Array) return array.every(Number.isFinite);
  if (!(array instanceof Float32Array)) return true;
  // Only they have an exponent of all ones, which adding one carries into the sign bit.
  const bits = new Int32Array(array.buffer, array.byteOffset, array.length);
  let carries = 0;
  for (let index = 0; index < bits.length; index++) carries |= (bits[index] & 0x7f800000) + 0x00800000;
  return carries >= 0;
}

export const sumOf = <Item>(items: readonly Item[], size: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + size(item), 0);

/** The places of the keys, by key, in order of appearance. `undefined` is in no group. */
export function placesByKey<Key>(keys: readonly (Key | undefined)[]): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (const [place, key] of keys.entries())
    if (key !== undefined && !groups.get(key)?.push(place)) groups.set(key, [place]);
  return groups;
}
