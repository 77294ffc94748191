// A made-up language with NKJP's tags. Prepositions and verbs govern the case, and adjectives, which are spelled
// alike in all cases and genders, agree with their nouns. Only the pronoun's gender is left to chance.
import { randomStream } from '../../../src/kernels/random.ts';
import { CandidateCorpus } from '../../../src/taggers/training/candidate-corpus.ts';
import { prepare } from '../../../src/taggers/training/prepared-corpus.ts';
import { TEXT } from '../toy-language.js';

export const PRONOUN = 'ja';

export function inflectedSentences(count, seed = 1) {
  const random = randomStream(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const stem = () => pick(['bal', 'dor', 'kem']);
  const phrase = (inCase) => {
    const [gender, ending] = pick([
      ['f', 'ica'],
      ['m3', 'nik'],
      ['n', 'sko'],
    ]);
    const noun = [stem() + ending, `subst:sg:${inCase}:${gender}`];
    return random() < 0.5 ? [[`${stem()}owy`, `adj:sg:${inCase}:${gender}:pos`], noun] : [noun];
  };
  const governed = () => {
    const [form, inCase] = pick([
      ['do', 'gen'],
      ['ku', 'dat'],
      ['przy', 'loc'],
    ]);
    return [[form, `prep:${inCase}`], ...phrase(inCase)];
  };
  return Array.from({ length: count }, () => {
    const subject = random() < 0.2 ? [[PRONOUN, `ppron12:sg:nom:${pick(['f', 'm1'])}:pri`]] : phrase('nom');
    // The same word is a verb here, and a noun after a preposition.
    const verb = [pick(['piecze', `${stem()}uje`]), 'fin:sg:ter:imperf'];
    const ending =
      random() < 0.4
        ? [
            ['do', 'prep:gen'],
            ['piecze', 'subst:pl:gen:f'],
          ]
        : governed();
    return {
      tokens: [...subject, verb, ...phrase('acc'), ...ending, ['.', 'interp']].map(([form, tag]) => ({
        form,
        tag,
      })),
    };
  });
}

/** Sentences with one token in `oneIn` given another's tag, laid out as a method learns from them. */
export function noisySheet(count, oneIn) {
  const sentences = inflectedSentences(count);
  const tokens = sentences.flatMap(({ tokens }) => tokens);
  const random = randomStream(2);
  for (const token of tokens)
    if (random() * oneIn < 1) token.tag = tokens[Math.floor(random() * tokens.length)].tag;
  return new CandidateCorpus({ ...prepare(sentences, {}), text: TEXT }).spread();
}
