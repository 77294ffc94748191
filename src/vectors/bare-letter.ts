/** Unicode gives these no decomposition. */
const STROKED = new Map(Object.entries({ ł: 'l', ø: 'o', đ: 'd' }));

const bareLetters = new Uint16Array(2 ** 16);

/** A UTF-16 unit without its case and accents. */
export function bare(unit: number): number {
  if (bareLetters[unit] === 0) {
    const letter = String.fromCharCode(unit).toLowerCase().normalize('NFD')[0];
    bareLetters[unit] = (STROKED.get(letter) ?? letter).charCodeAt(0);
  }
  return bareLetters[unit];
}
