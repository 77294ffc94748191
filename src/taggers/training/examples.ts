import { formsOf, type Sentence } from '../../annotated/sentence.ts';
import { randomStream } from '../../kernels/random.ts';
import { EDGES } from '../features/feature-set.ts';
import type { Forms } from '../tagger.ts';

/** Longer sentences are learned from in pieces, which bounds a batch. */
export const MAX_PIECE_TOKENS = 256;

/** A corpus as numbers. */
export interface Tokens {
  /** Each token's place in `forms`, plus `EDGES`. */
  ids: Int32Array;
  gold: Int32Array;
  /** Where each sentence starts, and the last one ends. */
  starts: Int32Array;
}

export interface Examples {
  /** The distinct forms, and how often each occurs. */
  forms: string[];
  counts: number[];
  tags: string[];
  tokens: Tokens;
}

export const sharedIntegers = (length: number): Int32Array =>
  new Int32Array(new SharedArrayBuffer(length * 4));

/** In memory that threads share. */
export function concatenated(arrays: readonly ArrayLike<number>[]): Int32Array {
  const all = sharedIntegers(arrays.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const array of arrays) {
    all.set(array, at);
    at += array.length;
  }
  return all;
}

/** The tags of a corpus, the most frequent first. */
export function tagsOf(sentences: readonly Sentence[]): string[] {
  const counts = new Map<string, number>();
  for (const { tokens } of sentences)
    for (const { tag } of tokens) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([tag]) => tag);
}

/** Collects sentences as numbers. */
export class ExamplesBuilder {
  readonly #places = new Map<string, number>();
  readonly #counts: number[] = [];
  readonly #ids: number[] = [];
  readonly #gold: number[] = [];
  readonly #numbers: Map<string, number>;
  readonly #starts: number[] = [];

  constructor(private readonly tags: string[]) {
    this.#numbers = new Map(tags.map((tag, number) => [tag, number]));
  }

  /** Without `tags`, every token has the first. */
  add(forms: Forms, tags?: readonly string[]): void {
    for (const [index, form] of forms.entries()) {
      if (index % MAX_PIECE_TOKENS === 0) this.#starts.push(this.#ids.length);
      let place = this.#places.get(form);
      if (place === undefined) {
        place = this.#counts.push(0) - 1;
        this.#places.set(form, place);
      }
      this.#counts[place]++;
      this.#ids.push(place + EDGES);
      this.#gold.push(tags ? (this.#numbers.get(tags[index]) as number) : 0);
    }
  }

  finish(): Examples {
    const [ids, gold] = [Int32Array.from(this.#ids), Int32Array.from(this.#gold)];
    const starts = Int32Array.from([...this.#starts, ids.length]);
    return {
      forms: [...this.#places.keys()],
      counts: this.#counts,
      tags: this.tags,
      tokens: { ids, gold, starts },
    };
  }
}

export function examplesOf(sentences: readonly Sentence[], tags: string[]): Examples {
  const builder = new ExamplesBuilder(tags);
  for (const sentence of sentences)
    builder.add(
      formsOf(sentence),
      sentence.tokens.map(({ tag }) => tag),
    );
  return builder.finish();
}

/** The forms of the sentences from `first` to the one before `end`. */
export function formsOfSentences(
  { forms, tokens: { ids, starts } }: Examples,
  first: number,
  end: number,
): string[][] {
  const sentences: string[][] = [];
  for (let sentence = first; sentence < Math.min(end, starts.length - 1); sentence++) {
    const own: string[] = [];
    for (let token = starts[sentence]; token < starts[sentence + 1]; token++)
      own.push(forms[ids[token] - EDGES]);
    sentences.push(own);
  }
  return sentences;
}

/**
 * One epoch's sentences in random order, as exactly ⌈tokens / size⌉ batches. Each has fewer than
 * `size + MAX_PIECE_TOKENS` tokens, and may have none.
 */
export function shuffledBatches(
  { starts }: Pick<Tokens, 'starts'>,
  size: number,
  seed: number,
  epoch: number,
): number[][] {
  const random = randomStream(seed, epoch);
  const order = new Int32Array(starts.length - 1);
  for (let sentence = 0; sentence < order.length; sentence++) {
    const place = Math.floor(random() * (sentence + 1));
    order[sentence] = order[place];
    order[place] = sentence;
  }
  const batches = Array.from({ length: Math.ceil(starts[order.length] / size) }, (): number[] => []);
  let position = 0;
  for (const sentence of order) {
    batches[Math.floor(position / size)].push(sentence);
    position += starts[sentence + 1] - starts[sentence];
  }
  return batches;
}

/** Lists the corpus's places of some sentences' tokens, and returns the part of `starts` that is then in use. */
export function listTokens(
  places: Int32Array,
  starts: Int32Array,
  corpus: Pick<Tokens, 'starts'>,
  sentences: readonly number[],
): Int32Array {
  let at = 0;
  for (const [index, sentence] of sentences.entries()) {
    for (let token = corpus.starts[sentence]; token < corpus.starts[sentence + 1]; token++)
      places[at++] = token;
    starts[index + 1] = at;
  }
  return starts.subarray(0, sentences.length + 1);
}
