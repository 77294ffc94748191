import { Option } from 'commander';
import { CORPUS_FORMATS } from '../../annotated/formats/names.ts';
import { COLUMNS } from '../../annotated/sentence.ts';

export const corpusFormatOption = (): Option =>
  new Option('--from <format>', "the corpus's format (default: recognised)").choices(CORPUS_FORMATS);

export const columnOption = (fallback = 'upos'): Option =>
  new Option('--column <name>', `the CoNLL-U column with the tags (default: ${fallback})`).choices(COLUMNS);

export const tagsetOption = (): Option =>
  new Option('--tagset <name>', 'nkjp, a definition file, or none (default: the one that the tags fit)');
