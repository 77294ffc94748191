import { dealFolds } from '../../annotated/folds.ts';
import type { Corpus } from '../../annotated/read.ts';
import { formsOf, type Sentence } from '../../annotated/sentence.ts';
import { countTokens, prepare } from '../../taggers/training/prepared-corpus.ts';
import { trainTagger } from '../../taggers/training/train-tagger.ts';
import { DEFAULT_LANGUAGE } from '../../text/settings.ts';
import type { VectorTable } from '../../vectors/table.ts';
import type { Certainty } from './bootstrap.ts';
import { type Measure, type MeasureOptions, measureOf } from './measure.ts';
import { type Answers, type Groups, groupsBy, shareRight } from './shares.ts';

export interface TokenScore extends Certainty {
  /** Null if there are no such tokens. */
  accuracy: number | null;
  /** The tokens whose word has a vector. */
  covered: number;
  total: number;
}

/** Over all held-out tokens, and over those whose form the training part lacks. */
export interface HeldOutScore extends TokenScore {
  unknown: TokenScore;
}

export interface QuickTaggerScore extends HeldOutScore {
  trainingTokens: number;
  /** The same tagger, trained on the corpus alone. */
  withoutVectors: HeldOutScore;
}

interface Results {
  answers: Answers;
  hasVector: boolean[];
}

/** The corpus is dealt into parts of at most about this size. Four train the tagger, and up to four test it. */
const PART_TOKENS = 25_000;
const PARTS_A_SIDE = 4;
const MAX_PARTS = 256;
const EPOCHS = 5;

function divide(sentences: Sentence[], seed: number, name: string): Sentence[][] {
  const parts = Math.max(PARTS_A_SIDE + 1, Math.ceil(countTokens(sentences) / PART_TOKENS));
  const partOf = dealFolds(sentences, Math.min(MAX_PARTS, parts), seed, name);
  return [0, 1].map((side) =>
    sentences.filter((_, index) => Math.floor(partOf[index] / PARTS_A_SIDE) === side),
  );
}

/** Trains the default tagger briefly on each table, always on the same part of the corpus with the same seed. */
export async function quickTaggerMeasure(
  { sentences, tagset, language }: Corpus,
  name: string,
  options: MeasureOptions,
): Promise<Measure<QuickTaggerScore>> {
  const { seed } = options;
  const [learned, heldOut] = divide(sentences, seed, name);
  const prepared = prepare(learned, { tagset });
  const knownForms = new Set(prepared.examples.forms);
  const tokens = heldOut.flatMap(({ tokens }, sentence) =>
    tokens.map(({ form, tag }) => ({ form, tag, sentence })),
  );
  const all = groupsBy(tokens.map(({ sentence }) => sentence));
  const unknown = groupsBy(tokens.map(({ form, sentence }) => (knownForms.has(form) ? undefined : sentence)));

  async function answersWith(vectors?: VectorTable): Promise<Answers> {
    const foldDigits = vectors?.text?.foldDigits ?? true;
    const text = {
      language: language ?? vectors?.text?.language ?? DEFAULT_LANGUAGE,
      foldDigits,
      tokenized: false,
    };
    const trained = await trainTagger('neural', prepared, {
      ...options,
      text,
      vectors,
      epochs: EPOCHS,
    });
    const tagger = await trained.open();
    const given = tagger.tag(heldOut.map(formsOf), false).flatMap(({ tags }) => tags);
    return Int8Array.from(tokens, ({ tag }, token) => Number(given[token] === tag));
  }

  function score({ answers, hasVector }: Results, first?: Results): HeldOutScore {
    const scoreOn = (groups: Groups): TokenScore => {
      const { share, answered, ...certainty } = shareRight(groups, seed, answers, first?.answers);
      const covered = groups.flat().filter((token) => hasVector[token]).length;
      return { accuracy: share, covered, total: answered, ...certainty };
    };
    return { ...scoreOn(all), unknown: scoreOn(unknown) };
  }

  const withoutVectors = score({ answers: await answersWith(), hasVector: [] });
  return measureOf(
    async (table, rowOf) => ({
      answers: await answersWith(table),
      hasVector: tokens.map(({ form }) => rowOf(form) >= 0),
    }),
    (results, first) => ({ ...score(results, first), trainingTokens: countTokens(learned), withoutVectors }),
  );
}
