import { CUT } from '../../annotated/lexicon/lexicon.ts';
import { type Sentence, writtenTokens } from '../../annotated/sentence.ts';
import { Tally } from '../../annotated/tally.ts';
import type { Analyser } from '../morphology/analyser.ts';
import { Memory } from '../morphology/memory.ts';
import type { Endings } from './conventions.ts';
import { type Example, learnCorrections } from './corrections.ts';
import { createCandidates, createChooser, cutInContext, endingContext, type Neighbour } from './endings.ts';
import { plainKey, shapeOf } from './shape.ts';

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
  }
  return { words: learnCorrections(examples), open: [...open] };
}

/** Few words are in doubt, so the sure ones teach too, by their neighbours alone. */
function learnContexts(sentences: Word[][], learned: Omit<Endings, 'contexts'>, analyser: Analyser) {
  const choose = createChooser(learned, analyser);
  const neighbours = new Memory((text): Neighbour => ({ key: plainKey(text), shape: shapeOf(text) }));
  const choices = new Memory(choose);
  const tails = learned.endings.map((ending) => [ending, ending.replaceAll(CUT, '')]);
  tails.sort(([, a], [, b]) => b.length - a.length);
  const hasTail = new RegExp(`.(?:${tails.map(([, tail]) => tail).join('|')})$`);
  const examples: Example[] = [];
  for (const words of sentences) {
    for (const [index, { text, ending }] of words.entries()) {
      if (!hasTail.test(text)) continue;
      const choice = choices.get(text);
      const around = [-1, 0, 1].map(
        (step) => words[index + step] && neighbours.get(words[index + step].text),
      );
      if (choice?.isOpen) {
        examples.push({ ...cutInContext(choice, around, 1), answer: ending !== '' });
      } else {
        const possible = ending || (tails.find(([, tail]) => text.endsWith(tail))?.[0] as string);
        const features = [`sure ${possible}`, ...endingContext(possible, around[0])];
        examples.push({ byRule: false, features, answer: ending !== '' });
      }
    }
  }
  return learnCorrections(examples);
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
    return trustsDictionary ? { endings: [], words: {}, open: [], contexts: {} } : undefined;
  }
  const learned = { endings, ...learnWords(words, endings, analyser) };
  return { ...learned, contexts: learnContexts(sentences, learned, analyser) };
}
