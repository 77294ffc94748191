import { isMostly } from './formats/layout.ts';
import type { Column } from './sentence.ts';

/** The universal parts of speech: all that CoNLL-U's UPOS column may hold. */
const UPOS = new Set(
  'ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X'.split(' '),
);

const isUniversal = (tag: string): boolean => UPOS.has(tag);

/**
 * The CoNLL-U column for a model's tags: its `own`, unless that is UPOS and they are another tagset's.
 * `earlier` is the UPOS of a file that is tagged anew. If such tags stand there, they are replaced there,
 * or they would be scored as the model's.
 */
export function columnFor(tags: readonly string[], own: Column, earlier: string[] = []): Column {
  if (own !== 'upos' || tags.every(isUniversal)) return own;
  const given = earlier.filter((tag) => tag !== '_' && tag !== 'X');
  const isAlike = given.length > 0 && (!given.every(isUniversal) || isMostly(tags, isUniversal));
  return isAlike ? 'upos' : 'xpos';
}
