import type { AddCommand } from '../options.ts';
import { addCorpus } from './corpus.ts';
import { addLexicon } from './lexicon.ts';
import { addScore } from './score.ts';
import { addVote } from './vote.ts';
import { addEnsemble } from './ensemble.ts';
import { addCrossval } from './crossval.ts';
import { addTag } from './tag.ts';

export const corpusCommands: AddCommand[] = [addTag, addScore, addVote, addEnsemble, addCrossval, addCorpus, addLexicon];
