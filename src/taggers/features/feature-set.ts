// The features of a word, as rows of a table. Stored models name these kinds, so a kind's meaning never changes.
import * as z from 'zod/mini';
import { WordList } from '../../vectors/word-list.ts';
import type { Word } from './word.ts';

/** The paper's four values: all lower case, an initial capital, other mixtures, no letters. */
function capitalisation({ shape }: Word): string {
  const last = shape.lastIndexOf('u');
  if (last < 0) return shape.includes('l') ? 'lower' : 'none';
  return last === 0 ? 'initial' : 'other';
}

type Feature = (word: Word) => string | undefined;

const suffix =
  (length: number): Feature =>
  ({ key }) =>
    key.length > length ? key.slice(-length) : undefined;
const prefix =
  (length: number): Feature =>
  ({ key }) =>
    key.length > length ? key.slice(0, length) : undefined;

const FEATURES = {
  key: ({ key }) => key,
  /** The word as it is capitalised, if it is. */
  form: (word) =>
    word.shape.includes('u') ? `${word.casing || ''}${capitalisation(word)[0]}${word.key}` : undefined,
  shape: ({ shape, casing }) => (casing ? `${casing}${shape}` : shape),
  /** What a shape that is new still has in common with others. */
  outline: ({ shape }) =>
    /^u?l*$/.test(shape) ? undefined : (shape[0] + shape.at(-1)).replace(/[^ul9]/g, '.'),
  unaccented: ({ unaccented }) => unaccented,
  unaccentedEnding: ({ unaccented }) => unaccented?.slice(-2),
  capitalisation,
  /** The paper's suffix: three letters, with one value for all words that are no longer. */
  ending: ({ key }) => (key.length > 3 ? key.slice(-3) : ''),
  suffix1: suffix(1),
  suffix2: suffix(2),
  suffix3: suffix(3),
  suffix4: suffix(4),
  suffix5: suffix(5),
  prefix2: prefix(2),
  prefix3: prefix(3),
  prefix4: prefix(4),
  readings: ({ readings }) => readings?.readings,
  classes: ({ readings }) => readings?.classes,
  cases: ({ readings }) => readings?.cases,
  inflections: ({ readings }) => readings?.inflections,
  genders: ({ readings }) => readings?.genders,
  otherAttributes: ({ readings }) => readings?.otherAttributes,
} satisfies Record<string, Feature>;

export type FeatureKind = keyof typeof FEATURES;

export const featureTemplate = z.object({
  kind: z.enum(Object.keys(FEATURES) as FeatureKind[]),
  /** A value has a row of its own if so many distinct words of the corpus have it. */
  minWords: z.int(),
});
export type FeatureTemplate = z.infer<typeof featureTemplate>;

/** Each template has three rows beside its values': for the two edges of a sentence, and for any other value. */
export const LEFT = 0;
export const RIGHT = 1;
export const OTHER = 2;
export const SPECIAL_ROWS = 3;

/** A stored value opens with its template's letter. */
const letterOf = (template: number): number => 65 + template;
const entry = (template: number, value: string): string => String.fromCharCode(letterOf(template)) + value;

/** Numbers the values of several templates as the rows of one table. */
export class FeatureSet {
  readonly size: number;
  readonly #features: Feature[];

  constructor(
    readonly templates: readonly FeatureTemplate[],
    readonly values: WordList,
  ) {
    this.size = templates.length * SPECIAL_ROWS + values.length;
    this.#features = templates.map(({ kind }) => FEATURES[kind]);
  }

  /** `admits` may deny a word its say in a template. The `earlier` values keep their rows. */
  static learn(
    templates: readonly FeatureTemplate[],
    words: readonly Word[],
    admits: (template: number, word: number) => boolean = () => true,
    earlier: Iterable<string> = [],
  ): FeatureSet {
    const values = templates.flatMap(({ kind, minWords }, template) => {
      const keys = new Map<string, string[]>();
      for (const [index, word] of words.entries()) {
        const value = admits(template, index) ? FEATURES[kind](word) : undefined;
        if (value === undefined) continue;
        const seen = keys.get(value);
        if (!seen) keys.set(value, [word.key]);
        else if (seen.length < minWords && !seen.includes(word.key)) seen.push(word.key);
      }
      return [...keys].filter(([, seen]) => seen.length >= minWords).map(([value]) => entry(template, value));
    });
    return new FeatureSet(templates, WordList.from([...new Set([...earlier, ...values.sort()])]));
  }

  specialRow(template: number, which: number): number {
    return template * SPECIAL_ROWS + which;
  }

  /** -1 when the template says nothing of this word. */
  rowOf(template: number, word: Word): number {
    const value = this.#features[template](word);
    if (value === undefined) return -1;
    const index = this.values.indexOfPrefixed(letterOf(template), value);
    return index < 0 ? this.specialRow(template, OTHER) : this.templates.length * SPECIAL_ROWS + index;
  }

  /** The rows of the left edge, the right edge, then each word. */
  rowsOf(template: number, words: readonly Word[]): Int32Array {
    const edges = [LEFT, RIGHT].map((edge) => this.specialRow(template, edge));
    return Int32Array.from([...edges, ...words.map((word) => this.rowOf(template, word))]);
  }
}

/** In every list of a corpus's or a batch's distinct forms, the two edges come first. */
export const EDGES = 2;

/** For each token, what `ids` holds `offset` tokens away in its sentence, or the edge that lies there. */
export function shiftIds(
  target: Int32Array,
  ids: Int32Array,
  starts: ArrayLike<number>,
  offset: number,
): void {
  for (let sentence = 0; sentence + 1 < starts.length; sentence++) {
    const start = starts[sentence];
    const end = starts[sentence + 1];
    for (let token = start, other = start + offset; token < end; token++, other++) {
      target[token] = other < start ? LEFT : other >= end ? RIGHT : ids[other];
    }
  }
}
