// Every method's tags and confidences on every fold's test: all that combining the methods needs.

import { fileError } from '../base/errors.ts';
import { type Arrays, readerUnder, under } from '../base/named-arrays.ts';
import { readContainer, writeContainer } from '../io/container-file.ts';
import type { Marks, Novelty } from '../scoring/accuracy.ts';
import type { CheckedBallots, Opinion } from '../taggers/methods/ensemble/ballots.ts';
import type { Exam } from './files.ts';

const PREDICTIONS_FORMAT = { kind: 'predictions', version: 1 };
export const PREDICTIONS_FILE = 'predictions.halvec';

export interface Fold extends Omit<Exam, 'seconds'>, Pick<CheckedBallots, 'opinions'> {}

export interface Predictions {
  methods: string[];
  tags: string[];
  folds: Fold[];
}

type Meta = Omit<Predictions, 'folds'> & { folds: number };

export function writePredictions(path: string, { methods, tags, folds }: Predictions): Promise<void> {
  const arrays: Arrays = {};
  for (const [index, fold] of folds.entries()) {
    const { places, answers, sentenceLengths, unknown, unlisted } = fold;
    const forms = new TextEncoder().encode(JSON.stringify(fold.forms));
    Object.assign(arrays, under(`${index}`, { forms, places, answers, sentenceLengths, unknown, unlisted }));
    for (const [member, { choices, confidences }] of fold.opinions.entries())
      Object.assign(arrays, under(`${index}/${methods[member]}`, { choices, confidences }));
  }
  return writeContainer(path, PREDICTIONS_FORMAT, { methods, tags, folds: folds.length }, arrays);
}

/** The predictions of some of the methods, in the order given. */
export const readPredictions = (path: string, methods: string[]): Predictions =>
  readContainer<Meta, Predictions>(path, PREDICTIONS_FORMAT, (file) => {
    const { meta } = file.header;
    const missing = methods.find((method) => !meta.methods.includes(method));
    if (missing)
      throw fileError(path, `it has no predictions of ${missing}. Add that to crossval's \`methods\`.`);
    const folds = Array.from({ length: meta.folds }, (_, index): Fold => {
      const read = readerUnder(`${index}`, file.array.bind(file));
      return {
        forms: JSON.parse(new TextDecoder().decode(read('forms', 'u8'))),
        places: read('places', 'i32'),
        answers: read('answers', 'i32'),
        sentenceLengths: read('sentenceLengths', 'i32'),
        unknown: read('unknown', 'u8'),
        unlisted: read('unlisted', 'u8'),
        opinions: methods.map((method) => ({
          choices: read(`${method}/choices`, 'i32'),
          confidences: read(`${method}/confidences`, 'f32'),
        })),
      };
    });
    return { methods, tags: meta.tags, folds };
  });

/** Which of a fold's gold tokens are cut and tagged right. */
export function markFold({ places, answers, unknown }: Fold, { choices }: Opinion): Marks {
  const right = new Uint8Array(unknown.length);
  for (let token = 0; token < answers.length; token++)
    if (choices[token] === answers[token]) right[places[token]] = 1;
  return right;
}

export const joinMarks = (parts: Marks[]): Marks => Buffer.concat(parts);

/** The folds as one test, with the tokens that each method has right. */
export function pooled(folds: Fold[]): {
  novelty: Required<Novelty>;
  sentenceLengths: number[];
  rights: Marks[];
} {
  return {
    novelty: {
      unknown: joinMarks(folds.map(({ unknown }) => unknown)),
      unlisted: joinMarks(folds.map(({ unlisted }) => unlisted)),
    },
    sentenceLengths: folds.flatMap((fold) => [...fold.sentenceLengths]),
    rights: folds[0].opinions.map((_, member) =>
      joinMarks(folds.map((fold) => markFold(fold, fold.opinions[member]))),
    ),
  };
}
