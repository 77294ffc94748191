// Decimal numbers to and from bytes, with no strings made: a table has hundreds of millions of them.

const ZERO = 0x30;
const MINUS = 0x2d;
const PLUS = 0x2b;
const POINT = 0x2e;
const LETTER_E = 0x65;
const SPACE = 0x20;
const TAB = 0x09;
const POWERS = Float64Array.from({ length: 100 }, (_, exponent) => Number(`1e${exponent}`));

export const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
/** The longest that `writeDecimal` gets. */
export const MAX_DECIMAL_BYTES = 24;

/**
 * Reads `count` numbers, each after a `separator` or white space, into `target` from `first` on. Returns where
 * they end, or -1 at anything unusual. The bytes must end with a line break.
 */
export function readDecimals(
  bytes: Uint8Array,
  start: number,
  separator: number,
  target: Float32Array,
  first: number,
  count: number,
): number {
  let at = start;
  for (let index = 0; index < count; index++) {
    let byte = bytes[at];
    if (byte !== separator && byte !== TAB) return -1;
    do byte = bytes[++at];
    while (byte === SPACE);
    // Signs are random, so a branch on them would be mispredicted half the time.
    const isNegative = +(byte === MINUS);
    at += isNegative;
    const firstDigit = at;
    let digits = 0;
    let scale = 0;
    for (byte = bytes[at]; byte >= ZERO && byte <= ZERO + 9; byte = bytes[++at])
      digits = digits * 10 + (byte - ZERO);
    if (at === firstDigit) return -1;
    if (byte === POINT) {
      scale = -++at;
      for (byte = bytes[at]; byte >= ZERO && byte <= ZERO + 9; byte = bytes[++at])
        digits = digits * 10 + (byte - ZERO);
      scale += at;
    }
    if ((byte | 0x20) === LETTER_E) {
      const sign = bytes[++at] === MINUS ? 1 : -1;
      if (sign === 1 || bytes[at] === PLUS) at++;
      const firstOfExponent = at;
      let exponent = 0;
      for (byte = bytes[at]; byte >= ZERO && byte <= ZERO + 9; byte = bytes[++at])
        exponent = exponent * 10 + (byte - ZERO);
      if (at === firstOfExponent || exponent >= POWERS.length) return -1;
      scale += sign * exponent;
    }
    if (Math.abs(scale) >= POWERS.length) return -1;
    const value = scale >= 0 ? digits / POWERS[scale] : digits * POWERS[-scale];
    if (!(value < 1e38)) return -1;
    target[first + index] = value * (1 - 2 * isNegative);
  }
  return at;
}

/** Nine digits tell any two 32-bit floats apart; fewer usually do. */
const MOST_DIGITS = 9;
const FEWEST_DIGITS = 6;

function writeExtreme(value: number, target: Buffer, at: number): number {
  let digits = 1;
  while (digits < MOST_DIGITS && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  return at + target.write(String(Number(value.toPrecision(digits))), at, 'latin1');
}

/** Writes a 32-bit float with the fewest digits that read back as it. Returns where they end. */
export function writeDecimal(value: number, target: Buffer, start: number): number {
  const size = Math.abs(value);
  let at = start;
  target[at] = MINUS;
  at += +(1 / value < 0);
  if (!(size >= 1e-9 && size < 1e5)) return writeExtreme(size, target, at);
  let places = 1;
  while (size * POWERS[places] < POWERS[FEWEST_DIGITS - 1]) places++;
  let digits = Math.floor(size * POWERS[places] + 0.5) | 0;
  for (
    let length = FEWEST_DIGITS;
    length < MOST_DIGITS && Math.fround(digits / POWERS[places]) !== size;
    length++
  ) {
    digits = Math.floor(size * POWERS[++places] + 0.5) | 0;
  }
  for (; places > 1 && digits % 10 === 0; places--) digits = (digits / 10) | 0;
  let wholeDigits = 1;
  while (digits >= POWERS[places + wholeDigits]) wholeDigits++;
  const point = at + wholeDigits;
  target[point] = POINT;
  for (let next = point + places; next >= at; next--) {
    if (next === point) continue;
    const rest = (digits / 10) | 0;
    target[next] = ZERO + digits - rest * 10;
    digits = rest;
  }
  return point + places + 1;
}
