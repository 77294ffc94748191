import type { AddCommand } from '../options.ts';
import { addCorpus } from './corpus.ts';
import { addLexicon } from './lexicon.ts';
import { addScore } from './score.ts';
import { addTag } from './tag.ts';

export const corpusCommands: AddCommand[] = [addTag, addScore, addCorpus, addLexicon];
