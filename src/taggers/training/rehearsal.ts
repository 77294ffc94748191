// A model that learns a new kind of text forgets the old, unless it goes on seeing some (Robins 1995). It keeps no
// sentence of its corpus, so it makes sentences up from a Markov chain of tags and frequent words, and tags them itself.

import type { Sentence, TaggedToken } from '../../annotated/sentence.ts';
import { Tally } from '../../annotated/tally.ts';
import { type Arrays, under } from '../../base/named-arrays.ts';
import { randomStream } from '../../kernels/random.ts';
import { CountTable, CountTableBuilder, rowTotal } from '../../morphology/count-table.ts';
import { readWords, type WordList } from '../../vectors/word-list.ts';
import type { Model } from '../model/model.ts';
import { type Examples, MAX_PIECE_TOKENS } from './examples.ts';
import type { Rehearsal } from './learner.ts';

/** So many of the commonest words are states of their own. */
const FREQUENT_WORDS = 300;
/** The state before a sentence, and after it. */
const EDGE = 0;
const REHEARSAL_KEY = -4;
/** Made-up tokens in an epoch, for each token of the new corpus. */
const TOKENS_PER_NEW = 1.5;

/** For each state, the states that follow it and the forms that it is written as, by their rows in `forms`. */
export function learnChain(sentences: readonly Pick<Sentence, 'tokens'>[], forms: WordList): Arrays {
  const tally = new Tally();
  for (const { tokens } of sentences) for (const { form } of tokens) tally.add(form);
  const frequent = new Set(
    tally
      .ranked()
      .slice(0, FREQUENT_WORDS)
      .map(([form]) => form),
  );
  const stateOf = ({ form, tag }: TaggedToken, place: number): string =>
    `${place === 0} ${tag} ${frequent.has(form) ? form : ''}`;
  const names = new Set(['']);
  for (const { tokens } of sentences) for (const name of tokens.map(stateOf)) names.add(name);
  // Numbered as they came, they would spell out the first sentences.
  const states = new Map([...names].sort().map((name, state) => [name, state]));
  const [next, spellings] = [new CountTableBuilder(), new CountTableBuilder()];
  for (const { tokens } of sentences) {
    let before = EDGE;
    for (const [place, token] of tokens.entries()) {
      const state = states.get(stateOf(token, place)) as number;
      next.add(`${before}`, state);
      spellings.add(`${state}`, forms.indexOf(token.form));
      before = state;
    }
    next.add(`${before}`, EDGE);
  }
  return under('chain', {
    ...next.store('next'),
    ...spellings.store('spellings'),
  });
}

/** Draws an item of a row in proportion to its count. */
function draw(cells: Uint32Array, random: () => number): number {
  let [at, left] = [0, random() * rowTotal(cells)];
  for (; left >= cells[at + 1]; at += 2) left -= cells[at + 1];
  return cells[at];
}

/** Sentences like those of a model's corpus, with that model's tags. */
function madeUpSentences(model: Model, tokens: number, random: () => number): Sentence[] {
  const [next, spellings] = ['next', 'spellings'].map((name) => new CountTable(`chain/${name}`, model.array));
  const forms = readWords('forms', model.array);
  const sentences: string[][] = [];
  for (let made = 0; made < tokens; ) {
    const sentence: string[] = [];
    let state = draw(next.get(`${EDGE}`), random);
    for (; state !== EDGE && sentence.length < MAX_PIECE_TOKENS; state = draw(next.get(`${state}`), random))
      sentence.push(forms.at(draw(spellings.get(`${state}`), random)));
    sentences.push(sentence);
    made += sentence.length;
  }
  return model.tag(sentences, false).map(({ tags }, place) => ({
    tokens: sentences[place].map((form, index) => ({ form, tag: tags[index] })),
  }));
}

/** For a model that goes on from `earlier` with `examples`. A model of format 1 or 2 has no chain to give one. */
export function rehearsalOf(earlier: Model, examples: Examples, seed: number): Rehearsal | undefined {
  if (!earlier.meta.hasChain) return undefined;
  const tokens = Math.ceil(TOKENS_PER_NEW * examples.tokens.ids.length);
  return {
    tokens,
    sentencesOf: (epoch) => madeUpSentences(earlier, tokens, randomStream(seed, REHEARSAL_KEY, epoch)),
  };
}
