import type { AddCommand } from '../options.ts';
import { addCorpus } from './corpus.ts';
import { addCrossval } from './crossval.ts';
import { addEnsemble } from './ensemble.ts';
import { addLexicon } from './lexicon.ts';
import { addScore } from './score.ts';
import { addTag } from './tag.ts';
import { addVote } from './vote.ts';

export const corpusCommands: AddCommand[] = [
  addTag,
  addScore,
  addVote,
  addEnsemble,
  addCrossval,
  addCorpus,
  addLexicon,
];
