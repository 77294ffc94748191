import { CountTable, rowTotal } from '../../morphology/count-table.ts';
import { corpusKey } from '../../morphology/guesser.ts';
import { capitalised, casedLike } from '../../text/letter-case.ts';
import { readWords } from '../../vectors/word-list.ts';
import type { Model } from '../model/model.ts';

/** A word that has other tags too is of little use, so its count is cut by this power of the tag's share. */
const STRICTNESS = 20;
const MIN_LEMMA_WEIGHT = 3;

/** Gives a word to show a tagger in a form's place. */
export type StandIns = (form: string, tag: string, lemma?: string) => string;

/** A stand-in is a word that the corpus has with that tag alone: the form's lemma, or else the commonest. */
export function createStandIns({ analyser, isKnown }: Model): StandIns {
  const table = new CountTable('forms', analyser.read);
  const tags = new Set(analyser.tags);
  function* weightsOf(key: string): Generator<[tag: string, weight: number]> {
    const cells = table.get(key);
    const counts = new Map<string, number>();
    for (let at = 0; at < cells.length; at += 2) {
      const tag = analyser.tags[cells[at]];
      counts.set(tag, cells[at + 1]);
      // An override may give a class that the corpus has only with features.
      const name = analyser.tagset.classOf(tag);
      if (!tags.has(name)) counts.set(name, (counts.get(name) ?? 0) + cells[at + 1]);
    }
    for (const [tag, count] of counts) yield [tag, count * (count / rowTotal(cells)) ** STRICTNESS];
  }
  const best = new Map<string, { key: string; weight: number }>();
  const keys = readWords('forms/keys', analyser.read);
  for (let row = 0; row < keys.length; row++) {
    const key = keys.at(row);
    for (const [tag, weight] of weightsOf(key))
      if (key && weight > (best.get(tag)?.weight ?? 0)) best.set(tag, { key, weight });
  }
  return (form, tag, lemma = '') => {
    const own = corpusKey(lemma);
    const key = own && (new Map(weightsOf(own)).get(tag) ?? 0) >= MIN_LEMMA_WEIGHT ? own : best.get(tag)?.key;
    return key === undefined ? form : casedLike(form, isKnown(key) ? key : capitalised(key));
  };
}
