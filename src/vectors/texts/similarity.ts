import { HalvecError, mustBe } from '../../base/errors.ts';
import type { Query } from '../query.ts';
import { cosine, unitVector } from '../rows.ts';
import type { VectorTable } from '../table.ts';
import { embedTexts } from './embed.ts';

const CHARACTERS_SHOWN = 60;

function directionOf(table: VectorTable, text: Query): Float64Array {
  if (typeof text !== 'string') throw mustBe('what is compared with a text', 'a text', text);
  const [{ vector, words }] = embedTexts(table, [text]);
  if (words === 0)
    throw new HalvecError(`no word of "${text.slice(0, CHARACTERS_SHOWN)}" is in the vocabulary.`);
  return unitVector(vector);
}

export const textSimilarity = (table: VectorTable, first: Query, second: Query): number =>
  cosine(directionOf(table, first), directionOf(table, second));
