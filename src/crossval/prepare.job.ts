import { layOut, matchTokens } from '../annotated/alignment.ts';
import { Lexicon } from '../annotated/lexicon/lexicon.ts';
import { formsOf, type Sentence, type TaggedToken, textOf } from '../annotated/sentence.ts';
import { Tagset } from '../annotated/tagset/tagset.ts';
import { readerOf } from '../base/named-arrays.ts';
import { readValue, writeValue } from '../io/value-file.ts';
import { defineJob } from '../jobs/job.ts';
import { noveltyOf } from '../scoring/accuracy.ts';
import { learnConventions } from '../segmentation/learn.ts';
import { Segmenter } from '../segmentation/segmenter.ts';
import { numberTags } from '../taggers/methods/ensemble/ballots.ts';
import { respeller } from '../taggers/pipeline.ts';
import { prepare } from '../taggers/training/prepared-corpus.ts';
import {
  type Exam,
  type Experiment,
  experimentPath,
  type FoldArgs,
  morphologyPath,
  secondsSince,
  sentencesOf,
} from './files.ts';

/** What a tagger is given for a gold sentence, and for each of those tokens the gold one, if there is one. */
interface Question {
  forms: string[];
  matched: (TaggedToken | undefined)[];
}

/** Cuts a sentence's text anew. It stays one sentence, since a corpus's sentences need not be in order. */
function fromText(gold: Sentence, segmenter: Segmenter): Question {
  const { sentences, spellings } = segmenter.segment(textOf(gold), 0);
  const matches = matchTokens(layOut([gold]), layOut(sentences));
  const goldOf = new Map([...matches].map(([wanted, found]) => [found, wanted]));
  return {
    forms: spellings.flat(),
    matched: sentences.flatMap(({ tokens }) => tokens.map((token) => goldOf.get(token))),
  };
}

/** Learns what all methods share in a fold, and sets its test. */
export default defineJob('crossval/prepare', async (args: FoldArgs): Promise<Exam> => {
  const experiment = readValue<Experiment>(experimentPath(args.scratch));
  const { tags, language, plainText } = experiment;
  const training = sentencesOf(experiment, args.fold, 'training');
  const test = sentencesOf(experiment, args.fold, 'test');
  const start = performance.now();
  const { analyser, morphology, examples } = prepare(training, {
    tagset: new Tagset(experiment.tagset),
    lexicon: experiment.lexicon && new Lexicon(readerOf(experiment.lexicon)),
  });
  const conventions = learnConventions(training, language, analyser);
  const segmenter = plainText && new Segmenter(conventions, language, analyser);
  const seconds = secondsSince(start);
  await writeValue(morphologyPath(args), morphology);

  const questions = test.map((gold) =>
    segmenter ? fromText(gold, segmenter) : { forms: formsOf(gold), matched: gold.tokens },
  );
  const matched = questions.flatMap((question) => question.matched);
  const places = new Map(test.flatMap(({ tokens }) => tokens).map((token, place) => [token, place]));
  const numbers = numberTags(tags);
  const known = new Set(examples.forms);
  const novelty = noveltyOf(test, {
    isKnown: (form) => known.has(form),
    lacksReading: (form, tag) => analyser.lacksReading(form, tag),
  });
  return {
    ...(novelty as Required<typeof novelty>),
    forms: respeller(conventions)(questions.map(({ forms }) => forms)),
    places: Int32Array.from(matched, (token) => (token ? (places.get(token) as number) : -1)),
    answers: Int32Array.from(matched, (token) => (token ? (numbers.get(token.tag) as number) : -1)),
    sentenceLengths: Int32Array.from(test, ({ tokens }) => tokens.length),
    seconds,
  };
});
