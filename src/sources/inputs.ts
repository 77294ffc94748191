import { UsageError } from '../base/errors.ts';
import { checkNamesInputs, valueFor } from '../io/by-input.ts';
import { STANDARD_INPUT } from '../io/open-bytes.ts';
import { type InputFile, listFiles } from './files.ts';
import type { InputOptions } from './input-options.ts';

/** A file with what the user said of it, of its folder, or of all inputs. */
export interface ListedFile<Name> extends InputFile {
  from?: Name;
  encoding?: string;
}

/** The files of each input: a file, a folder, a glob, or `-`. None of them is opened. */
export async function listInputs<Name>(
  inputs: string[],
  { from, encoding, exclude }: Pick<InputOptions, 'from' | 'encoding' | 'exclude'>,
): Promise<ListedFile<Name>[][]> {
  if (inputs.length === 0) throw new UsageError('name an input: a file, a folder, or - for standard input.');
  if (inputs.indexOf(STANDARD_INPUT) !== inputs.lastIndexOf(STANDARD_INPUT)) {
    throw new UsageError('standard input can be read only once. Give - once.');
  }
  const lists: InputFile[][] = [];
  for (const input of inputs) lists.push(await listFiles(input, exclude));
  const paths = inputs.concat(lists.flat().map(({ path }) => path));
  checkNamesInputs('from', from, paths);
  checkNamesInputs('encoding', encoding, paths);
  return lists.map((files) =>
    files.map((file) => ({
      ...file,
      from: valueFor(from, file.path, file.input) as Name | undefined,
      encoding: valueFor(encoding, file.path, file.input),
    })),
  );
}
