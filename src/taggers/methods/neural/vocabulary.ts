import { Tally } from '../../../annotated/tally.ts';
import { keyOf } from '../../../text/key.ts';
import type { TokenKind } from '../../../text/token-kinds.ts';
import { PADDING_WORDS } from '../../../vectors/table.ts';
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
function vectorRowsByKey({ vectors, text }: TrainingSetup): Map<string, number> {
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

export function chooseVocabulary(setup: TrainingSetup, settings: NeuralSettings): Vocabulary {
  const { examples, text, vectors, maxWords } = setup;
  const counts = new Tally();
  for (const [place, form] of examples.forms.entries()) counts.add(keyOf(form, text), examples.counts[place]);
  const byKey = vectorRowsByKey(setup);
  const isMapped = settings.words === 'mapped';
  // A number or a mark is told by its shape. Its vector would bring in what it means in one kind of text.
  if (isMapped) for (const key of byKey.keys()) if (!/\p{L}/u.test(key)) byKey.delete(key);
  // With no vectors to set the paper's vocabulary, words seen once are left to train the row of rare words.
  const ranked = counts.ranked().flatMap(([key, count]) => (isMapped || (!vectors && count > 1) ? key : []));
  const examplesOfKinds = Object.keys(settings.standIns ?? {}).map(
    (kind) => EXAMPLE_OF_KIND[kind as TokenKind],
  );
  const keys = interleave([...examplesOfKinds, ...ranked], [...byKey.keys()]).slice(0, maxWords);
  const rowOf = (word: string): number => byKey.get(word) ?? -1;
  return { keys, vectorRows: Int32Array.from(keys, (key) => findWord(key, rowOf, text.language, isMapped)) };
}
