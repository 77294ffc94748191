import type { Sentence } from '../../annotated/sentence.ts';
import { randomStream } from '../../kernels/random.ts';
import { EDGES } from '../features/feature-set.ts';

/** Longer sentences are learned from in pieces, which bounds a batch. */
export const MAX_PIECE_TOKENS = 256;

/** A corpus as numbers, in memory that threads share. */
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

/** The tags of a corpus, the most frequent first. */
export function tagsOf(sentences: readonly Sentence[]): string[] {
  const counts = new Map<string, number>();
  for (const { tokens } of sentences)
    for (const { tag } of tokens) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([tag]) => tag);
}

export function examplesOf(sentences: readonly Sentence[], tags: string[]): Examples {
  const length = sentences.reduce((sum, { tokens }) => sum + tokens.length, 0);
  const [ids, gold] = [sharedIntegers(length), sharedIntegers(length)];
  const tagNumbers = new Map(tags.map((tag, number) => [tag, number]));
  const places = new Map<string, number>();
  const counts: number[] = [];
  const starts: number[] = [];
  let at = 0;
  for (const { tokens } of sentences) {
    for (let index = 0; index < tokens.length; index++, at++) {
      const { form, tag } = tokens[index];
      if (index % MAX_PIECE_TOKENS === 0) starts.push(at);
      let place = places.get(form);
      if (place === undefined) {
        place = counts.push(0) - 1;
        places.set(form, place);
      }
      counts[place]++;
      ids[at] = place + EDGES;
      gold[at] = tagNumbers.get(tag) as number;
    }
  }
  return {
    forms: [...places.keys()],
    counts,
    tags,
    tokens: { ids, gold, starts: Int32Array.from([...starts, at]) },
  };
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
