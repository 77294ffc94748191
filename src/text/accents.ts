/** Unicode gives these no decomposition. */
const STROKED = new Map(Object.entries({ ł: 'l', ø: 'o', đ: 'd' }));

const bareLetters = new Uint16Array(2 ** 16);

function learn(unit: number): number {
  const letter = String.fromCharCode(unit).toLowerCase().normalize('NFD')[0];
  bareLetters[unit] = (STROKED.get(letter) ?? letter).charCodeAt(0);
  return bareLetters[unit];
}

/** A UTF-16 unit without its case and accents. */
export const bare = (unit: number): number => bareLetters[unit] || learn(unit);

const ACCENTED = /[^\0-\x7f]/g;

/** As typed on a keyboard without them, in the same letter case. */
export const withoutAccents = (text: string): string =>
  text.replace(ACCENTED, (character) => {
    if (/\p{M}/u.test(character)) return '';
    const lower = character.toLowerCase();
    const plain = String.fromCharCode(bare(character.charCodeAt(0)));
    if (plain === lower || !/[a-z]/.test(plain)) return character;
    return lower === character ? plain : plain.toUpperCase();
  });
