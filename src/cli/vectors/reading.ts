import { type Command, InvalidArgumentError, Option } from 'commander';
import { INPUT_FORMATS } from '../../vectors/formats/names.ts';
import { integer, repeated } from '../options.ts';

export const VECTORS = 'a space, a tagger model or a vector file of any supported format';

function fraction(value: string): number {
  if (!/^0?\.\d+$/.test(value)) throw new InvalidArgumentError('Give a fraction, such as 0.99.');
  return Number(value);
}

export const countOption = (): Option =>
  new Option('-k <n>', 'how many neighbours (default: 10)').argParser(integer);

export const inferOption = (): Option =>
  new Option('--infer', 'give an unknown or misspelt word a vector from its spelling');

/** The options of every command that reads vectors. */
export const addReadingOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--from <format>', "the vectors' format (default: recognised)").choices(INPUT_FORMATS),
    )
    .option('--encoding <name>', 'such as latin1; INPUT=NAME for one input (default: UTF-8)', repeated)
    .option('--words <file>', 'the words of a .npy matrix, one a line (default: found beside it)')
    .option('--repair', 'accept repeated words, blank ones, and words that are not whole UTF-8');

export const addSearchOptions = (command: Command): Command =>
  addReadingOptions(command)
    .option('--approximate', 'search an HNSW index, built on first use and saved beside the vectors')
    .option('--recall <share>', 'the share of the ten nearest that it must find (default: 0.98)', fraction);
