import { placesByKey } from '../../base/arrays.ts';
import { randomStream } from '../../kernels/random.ts';
import { PADDING_WORDS, VectorTable } from '../table.ts';

/** What nlpnet makes of a line of its vocabulary. */
const nlpnetKey = (word: string): string =>
  word.trim().toLowerCase().replace(/[0-8]/g, '9') || PADDING_WORDS[0];

/**
 * nlpnet merges words that differ in case or digits, and leaves their rows alone, which would shift every later
 * vector. So they are merged here, as a mean weighted by frequency. Paddings come from `whole`, else at random.
 */
export function forNlpnet(table: VectorTable, whole: VectorTable): VectorTable {
  const { dimensions, frequencies } = table;
  const groups = placesByKey(Array.from(table.words, nlpnetKey));
  for (const padding of PADDING_WORDS) groups.delete(padding);
  // Where counts are missing, Zipf's law stands in for them.
  const weightOf = (row: number): number => frequencies?.[row] || 1 / (row + 1);
  const rows = new Float32Array((groups.size + PADDING_WORDS.length) * dimensions);
  let square = 0;
  for (const [merged, members] of [...groups.values()].entries()) {
    const total = members.reduce((sum, row) => sum + weightOf(row), 0);
    for (const row of members) {
      const [vector, share] = [table.vectorAt(row), weightOf(row) / total];
      for (let index = 0; index < dimensions; index++) {
        rows[merged * dimensions + index] += share * vector[index];
        square += share * vector[index] ** 2;
      }
    }
  }
  const reach = Math.sqrt((3 * square) / (groups.size * dimensions || 1));
  for (const [index, padding] of PADDING_WORDS.entries()) {
    const random = randomStream(index);
    const drawn = Array.from({ length: dimensions }, () => reach * (2 * random() - 1));
    const own = whole.has(padding) ? whole.vector(padding) : undefined;
    rows.set(own?.some(Boolean) ? own : drawn, (groups.size + index) * dimensions);
  }
  return new VectorTable({ words: [...groups.keys(), ...PADDING_WORDS], dimensions, rows });
}
