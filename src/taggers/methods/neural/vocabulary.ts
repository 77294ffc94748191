import { Tally } from '../../../annotated/tally.ts';
import { keyOf } from '../../../text/key.ts';
import type { TokenKind } from '../../../text/token-kinds.ts';
import { PADDING_WORDS } from '../../../vectors/table.ts';
import { readWords } from '../../../vectors/word-list.ts';
import type { Examples } from '../../training/examples.ts';
import type { TrainingSetup } from '../../training/learner.ts';
import type { NeuralSettings } from './method.ts';
import { findWord } from './spellings.ts';
import { EXAMPLE_OF_KIND } from './stand-ins.ts';

export interface Vocabulary {
  /** The keys that have a row in the model, roughly by falling frequency. */
  keys: string[];
  /** For each, its row of the given vectors, or -1. */
  vectorRows: Int32Array;
}

/** The row of each key. Of words that another tool kept apart, such as Casa and casa, the first is taken. */
function vectorRowsByKey({ vectors, text, init }: TrainingSetup): Map<string, number> {
  if (init) return new Map([...readWords('words', init.array)].map((key, row) => [key, row]));
  const rows = new Map<string, number>();
  for (const [row, word] of [...(vectors?.words ?? [])].entries()) {
    if (vectors?.text?.phrases && word.includes(' ')) continue;
    const key = keyOf(word, text);
    if (!rows.has(key) && !PADDING_WORDS.includes(key)) rows.set(key, row);
  }
  return rows;
}

/** Takes from two rankings in turn, so that any opening of the result has the best of both. */
function interleave(first: string[], second: string[]): string[] {
  const merged = new Set<string>();
  for (let rank = 0; rank < Math.max(first.length, second.length); rank++) {
    if (rank < first.length) merged.add(first[rank]);
    if (rank < second.length) merged.add(second[rank]);
  }
  return [...merged];
}

/** A word of raw text that has no vector needs so many occurrences in `sample`. */
const MIN_SAMPLE_COUNT = 2;

export function chooseVocabulary(
  setup: TrainingSetup,
  settings: NeuralSettings,
  sample?: Examples,
): Vocabulary {
  const { examples, text, vectors, maxWords, init } = setup;
  const rank = ({ forms, counts }: Examples, least: number): string[] => {
    const keys = new Tally();
    for (const [place, form] of forms.entries()) keys.add(keyOf(form, text), counts[place]);
    return keys.rankedBySpelling().flatMap(([key, count]) => (count >= least ? key : []));
  };
  const byKey = vectorRowsByKey(setup);
  const isMapped = settings.words === 'mapped';
  // A number or a mark is told by its shape. Its vector would bring in what it means in one kind of text.
  if (isMapped && !init) for (const key of byKey.keys()) if (!/\p{L}/u.test(key)) byKey.delete(key);
  // With no vectors to set the paper's vocabulary, words seen once are left to train the row of rare words.
  const own = isMapped ? rank(examples, 1) : vectors ? [] : rank(examples, 2);
  own.unshift(...Object.keys(settings.standIns ?? {}).map((kind) => EXAMPLE_OF_KIND[kind as TokenKind]));
  const others = [...byKey.keys(), ...(sample ? rank(sample, MIN_SAMPLE_COUNT) : [])];
  const keys = (init ? [...new Set([...others, ...own])] : interleave(own, others)).slice(0, maxWords);
  const rowOf = (word: string): number => byKey.get(word) ?? -1;
  return { keys, vectorRows: Int32Array.from(keys, (key) => findWord(key, rowOf, text.language, isMapped)) };
}
