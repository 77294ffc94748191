import { CUT } from '../annotated/lexicon/lexicon.ts';
import { type Sentence, writtenTokens } from '../annotated/sentence.ts';
import { Tally } from '../annotated/tally.ts';
import { Memo } from '../base/memo.ts';
import type { Analyser } from '../morphology/analyser.ts';
import { plainKey } from '../text/key.ts';
import { shapeOf } from '../text/shape.ts';
import type { Endings } from './conventions.ts';
import { type Example, learnCorrections, type Weights } from './corrections.ts';
import {
  type Choice,
  createCandidates,
  createChooser,
  cutInContext,
  lettersOf,
  type Neighbour,
} from './endings.ts';

interface Word {
  text: string;
  /** Empty where the word is one segment. */
  ending: string;
}

const LETTERS = /^\p{L}+$/u;
/** Rarer endings are slips of the writer's space bar. */
const MIN_ENDING_COUNT = 3;
/** A corpus that cuts fewer of its words has no such convention. */
const MIN_CUT_SHARE = 0.001;
/** A word teaches this many times at most, however frequent it is. */
const MAX_REPEATS = 6;
/** A word is a barrier when chance would have put this many cuts after it, and none came. */
const MIN_EXPECTED_CUTS = 4;

/** A sentence's tokens, with those that spell one run of letters joined. */
function wordsOf(sentence: Sentence): Word[] {
  const words: Word[] = [];
  let isJoined = false;
  for (const { form, noSpaceAfter } of writtenTokens(sentence)) {
    const last = words[words.length - 1];
    if (isJoined && LETTERS.test(form) && LETTERS.test(last.text)) {
      last.text += form;
      last.ending += CUT + form.toLowerCase();
    } else {
      words.push({ text: form, ending: '' });
    }
    isJoined = noSpaceAfter;
  }
  return words;
}

function learnWords(words: Word[], endings: string[], analyser: Analyser): Pick<Endings, 'words' | 'open'> {
  const candidatesOf = createCandidates(endings, analyser);
  const unlistedCandidatesOf = createCandidates(endings, { tagset: analyser.tagset });
  const uses = new Map<string, Tally>();
  const cutKeys = new Set(words.flatMap(({ text, ending }) => (ending ? text.toLowerCase() : [])));
  const tails = new RegExp(`(?:${endings.join('|').replaceAll(CUT, '')})$`, 'i');
  const open = new Set<string>();
  for (const { text, ending } of words) {
    if (!ending && !tails.test(text)) continue;
    if (!uses.has(text)) uses.set(text, new Tally());
    uses.get(text)?.add(ending);
    if (!ending && cutKeys.has(text.toLowerCase())) open.add(text.toLowerCase());
  }
  const examples: Example[] = [];
  for (const [text, tally] of uses) {
    const [[usual, count]] = tally.ranked();
    for (const candidate of candidatesOf(text)) {
      const example = { ...candidate, answer: candidate.ending === usual };
      for (let repeat = 0; repeat < Math.min(count, MAX_REPEATS); repeat++) examples.push(example);
    }
    // Rare words show how to cut those that the dictionary lacks.
    if (count > 1 || !analyser.hasLexicon) continue;
    for (const { ending, features } of unlistedCandidatesOf(text))
      examples.push({ byRule: false, features, answer: ending === usual });
  }
  return { words: learnCorrections(examples), open: [...open] };
}

function learnContexts(sentences: Word[][], choose: (word: string) => Choice | null): Weights {
  const choices = new Memo(choose);
  const neighbourOf = (word?: Word): Neighbour => ({
    key: plainKey(word?.text ?? ''),
    shape: word ? shapeOf(word.text) : '',
  });
  const examples: Example[] = [];
  for (const words of sentences) {
    for (const [index, { text, ending }] of words.entries()) {
      const choice = choices.get(text);
      if (!choice?.isOpen) continue;
      const around = [-1, 0, 1].map((step) => neighbourOf(words[index + step]));
      examples.push({ ...cutInContext(choice, around, 1), answer: ending !== '' });
    }
  }
  return learnCorrections(examples);
}

/** Few words are in doubt, so the sure ones teach too: after a preposition, a word in `-em` is never a verb. */
function learnBarriers(words: Word[], endings: string[]): string[] {
  return endings.flatMap((ending) => {
    const tail = lettersOf(ending);
    const [cut, whole] = [new Tally(), new Tally()];
    let [cuts, all] = [0, 0];
    for (let index = 1; index < words.length; index++) {
      if (!words[index].text.endsWith(tail)) continue;
      (words[index].ending ? cut : whole).add(words[index - 1].text.toLowerCase());
      cuts += Number(words[index].ending === ending);
      all++;
    }
    const isBarrier = ([key, count]: [string, number]): boolean =>
      cut.of(key) === 0 && (count * cuts) / all >= MIN_EXPECTED_CUTS;
    return whole
      .ranked()
      .filter(isBarrier)
      .map(([key]) => `${ending} ${key}`);
  });
}

/** Learns where a corpus cuts runs of letters, if it does. */
export function learnEndings(corpus: Sentence[], analyser: Analyser): Endings | undefined {
  const sentences = corpus.map(wordsOf);
  const words = sentences.flat();
  const tally = new Tally();
  for (const { ending } of words) if (ending) tally.add(ending);
  const usual = tally.ranked().filter(([, count]) => count >= MIN_ENDING_COUNT);
  const endings = usual.map(([ending]) => ending);
  if (usual.reduce((sum, [, count]) => sum + count, 0) < MIN_CUT_SHARE * words.length) {
    // A corpus in NKJP's tagset that is too small to show the cuts leaves them to the dictionary.
    const trustsDictionary = analyser.hasLexicon && analyser.tagset.attributes[0].values.includes('aglt');
    return trustsDictionary ? { endings: [], words: {}, open: [], barriers: [], contexts: {} } : undefined;
  }
  const learned = { endings, ...learnWords(words, endings, analyser) };
  return {
    ...learned,
    barriers: learnBarriers(words, endings),
    contexts: learnContexts(sentences, createChooser(learned, analyser)),
  };
}
