/** Brazilian spellings from before the 1990 agreement, and today's: idéia, jóia, freqüente, vôo, vêem. */
const reformed = (key: string): string =>
  key
    .replace(/éi(?=.*[aeiou])/, 'ei')
    .replace(/ói(?=.*[aeiou])/, 'oi')
    .replace(/([gq])ü/g, '$1u')
    .replace('ôo', 'oo')
    .replace('êe', 'ee');

/**
 * The place of a key among some words or, failing that, of the nearest way to spell it; -1 if there is none.
 * With `byLastPart`, a compound may stand on its last part: ex-ministro on ministro.
 */
export function findWord(
  key: string,
  indexOf: (word: string) => number,
  language: string,
  byLastPart: boolean,
): number {
  const own = indexOf(key);
  if (own >= 0) return own;
  const modern = language === 'pt' ? reformed(key) : key;
  const others = [modern, modern.replace(/\.$/, ''), modern.replaceAll('-', '')];
  if (byLastPart) others.push(modern.slice(modern.lastIndexOf('-') + 1));
  for (const other of others) {
    const index = other && other !== key ? indexOf(other) : -1;
    if (index >= 0) return index;
  }
  return -1;
}
