import { defineJob } from '../../jobs/job.ts';
import { withHeap } from '../../jobs/thread-heap.ts';
import type { TextSettings } from '../../text/settings.ts';
import { WordList } from '../../vectors/word-list.ts';
import { sumTallies } from '../run.ts';
import { readVocabulary, spellingsOf } from '../vocabulary.ts';
import { CANDIDATES_FORMAT, LONGEST_PHRASE } from './candidates.ts';
import { chooseCasedRows } from './cased.ts';
import { firstFormId, readForms } from './forms.ts';
import { foundPhrases, listedPhrases } from './phrases.ts';
import { writeTermIds } from './term-ids.ts';

interface Args {
  vocabulary: string;
  forms: string;
  /** None if the case is not needed. */
  surveys: string[];
  chosen: Float64Array[];
  list?: string[];
  text: TextSettings;
  minCount: number;
  terms: string;
}

/** Settles which terms get rows, and writes how to know them. Returns what the store will say of them. */
export default defineJob('counts/terms/settle', ({ surveys, chosen, list, text, minCount, ...paths }: Args) =>
  withHeap(async (heap) => {
    const vocabulary = readVocabulary(paths.vocabulary);
    const words = vocabulary.frequencies.length;
    const forms = surveys.length > 0 ? readForms(paths.forms) : undefined;
    const [spellWord, spellForm] = [vocabulary, forms ?? vocabulary].map(spellingsOf);
    const spell = (id: number): string => (id < words ? spellWord(id) : spellForm(id - firstFormId(words)));
    const phrases = list
      ? listedPhrases(heap, list, vocabulary, text)
      : forms
        ? foundPhrases(chosen, forms, spell, text, words)
        : [];
    const cased =
      text.cased &&
      forms &&
      chooseCasedRows(forms, sumTallies(surveys, 'inside', forms.wordOf.length, CANDIDATES_FORMAT), {
        words,
        minCount,
        firstRow: phrases.length,
      });
    const names = phrases.map(({ name }) => name).concat(cased?.ids.map(spell) ?? []);
    const ids = new Uint32Array(LONGEST_PHRASE * phrases.length).fill(words + 1);
    for (const [row, phrase] of phrases.entries()) ids.set(phrase.ids, LONGEST_PHRASE * row);
    await writeTermIds(paths.terms, {
      phrases: ids,
      rowOf: cased?.rowOf ?? new Uint32Array(),
      lengths: new Uint8Array(names.length).map((_, row) => phrases[row]?.ids.length ?? 1),
    });
    const { bytes, offsets } = WordList.from(names);
    return {
      names: { bytes, offsets },
      replaced: cased?.replaced ?? new Uint32Array(),
      found: Float64Array.from(phrases, ({ found }) => found ?? Number.POSITIVE_INFINITY),
      forms: cased?.ids.filter((id) => id > words).length,
    };
  }),
);
