// While terms are found and counted, a token written with capitals has an id of its own, after the words' ids.

import { readContainer, writeContainer } from '../../io/container-file.ts';
import { scratchFormat } from '../../io/scratch.ts';
import type { Heap } from '../../kernels/heap.ts';
import { ABSENT, WordTable } from '../../kernels/word-table.ts';
import { spellingsOf, type Vocabulary } from '../vocabulary.ts';

const FORMAT = scratchFormat('forms');

/**
 * What a token can be in a phrase. An `inside` one is in none, but shows that its sentence goes on. A `short` word may
 * also join the parts of a name, as a connector does.
 */
export const KIND = { other: 0, inside: 1, connector: 2, short: 3, word: 4, capital: 5, capitalConnector: 6 };

/** Connectors are told by being short and very frequent, which needs no list for the language. */
const CONNECTORS = { rank: 150, letters: 4 };
const SHORT_LETTERS = 3;
const WORD = /^\p{L}[\p{L}\p{M}'.-]*$/u;
/** A sentence goes on after a token that begins so. */
const INSIDE = /^[\p{L}\p{N},;]/u;

/** The forms, and by id: the words, any rare word, a paragraph break, then the forms. */
export interface Forms {
  /** Spelt as a vocabulary is. */
  words: Uint8Array;
  /** The word that each id is a form of. */
  wordOf: Uint32Array;
  kinds: Uint8Array;
  frequencies: Float64Array;
}

export const firstFormId = (words: number): number => words + 2;

function kindOf(word: string, rank: number): number {
  if (!WORD.test(word)) return INSIDE.test(word) ? KIND.inside : KIND.other;
  if (rank < CONNECTORS.rank && word.length <= CONNECTORS.letters) return KIND.connector;
  return word.length <= SHORT_LETTERS ? KIND.short : KIND.word;
}

/** The ids of words that are each followed by a space; that of a rare word for the unknown. */
export function idsIn(heap: Heap, vocabulary: Vocabulary, spaced: Uint8Array): number[] {
  const rareId = vocabulary.frequencies.length;
  return heap.scoped(() => {
    const table = new WordTable(heap, { words: rareId, bytes: vocabulary.words.length });
    Array.from(table.add(vocabulary.words));
    const ids: number[] = [];
    for (const piece of table.find(spaced))
      for (const id of piece.view()) ids.push(id === ABSENT ? rareId : id - 1);
    return ids;
  });
}

export function describeForms(heap: Heap, vocabulary: Vocabulary, capitalised: Vocabulary): Forms {
  const first = firstFormId(vocabulary.frequencies.length);
  const wordOf = new Uint32Array(first + capitalised.frequencies.length).map((_, id) => id);
  const keys = Buffer.from(Buffer.from(capitalised.words).toString().toLowerCase());
  wordOf.set(idsIn(heap, vocabulary, keys), first);
  const kinds = new Uint8Array(wordOf.length);
  const spell = spellingsOf(vocabulary);
  for (let word = 0; word < vocabulary.frequencies.length; word++) kinds[word] = kindOf(spell(word), word);
  kinds[vocabulary.frequencies.length] = KIND.inside;
  for (let id = first; id < kinds.length; id++) {
    const kind = kinds[wordOf[id]];
    kinds[id] = kind > KIND.connector ? KIND.capital : kind === KIND.connector ? KIND.capitalConnector : kind;
  }
  const frequencies = new Float64Array(wordOf.length);
  frequencies.set(vocabulary.frequencies);
  frequencies.set(capitalised.frequencies, first);
  return { words: capitalised.words, wordOf, kinds, frequencies };
}

export const writeForms = (path: string, forms: Forms): Promise<void> =>
  writeContainer(path, FORMAT, {}, { ...forms });

export const readForms = (path: string): Forms =>
  readContainer(path, FORMAT, (file) => ({
    words: file.array('words', 'u8'),
    wordOf: file.array('wordOf', 'u32'),
    kinds: file.array('kinds', 'u8'),
    frequencies: file.array('frequencies', 'f64'),
  }));
