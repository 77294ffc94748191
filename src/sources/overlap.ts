// Text that is read twice doubles its counts, and nothing in the result shows it.
import { basename } from 'node:path';
import { HalvecError, UsageError } from '../base/errors.ts';
import type { InputFile } from './files.ts';
import { isSideFile, withoutCompression } from './names.ts';

/** The wiki; the dump's date and kind; and a digit if the dump comes in parts. */
const DUMP_NAME =
  /^([a-z\d_]+wik[a-z]+)-((?:latest|\d{8}|\d{4}-\d\d-\d\d)-(?:pages-[a-z-]+|cirrussearch|p))(\d?)/;

/** Names the first two files that are of one `kin` and `clash`. */
function findPair(
  files: InputFile[],
  kin: (file: InputFile) => string | undefined,
  clash: (a: InputFile, b: InputFile) => boolean,
): string | undefined {
  const firsts = new Map<string | undefined, InputFile>();
  for (const file of files) {
    const key = kin(file);
    const first = firsts.get(key);
    if (first && clash(first, file)) return `${first.path} and ${file.path}`;
    if (!first && key !== undefined) firsts.set(key, file);
  }
  return undefined;
}

const wikiOf = ({ path }: InputFile): string | undefined => DUMP_NAME.exec(basename(path).toLowerCase())?.[1];

function dumpOf({ path }: InputFile): string {
  const [, , dateAndKind, part] = DUMP_NAME.exec(basename(path).toLowerCase()) ?? [];
  return `${dateAndKind}${part && ' in parts'}`;
}

/** Refuses a file that is given twice, and files whose names show the same text, unless the user named both. */
export function checkNoOverlap(inputs: InputFile[]): void {
  const files = inputs.filter(({ path, isStream }) => !isStream && !isSideFile(path));
  const same = findPair(
    files,
    ({ realPath }) => realPath,
    () => true,
  );
  if (same) throw new UsageError(`${same} are the same file. Give it once.`);
  const isUnmeant = (a: InputFile, b: InputFile): boolean => !(a.isNamed && b.isNamed);
  const remedy = 'so their text would be read twice. Remove one, or name the files that you want.';
  const copies = findPair(files, ({ realPath }) => withoutCompression(realPath), isUnmeant);
  if (copies) throw new HalvecError(`${copies} differ only in compression, ${remedy}`);
  const dumps = findPair(files, wikiOf, (a, b) => isUnmeant(a, b) && dumpOf(a) !== dumpOf(b));
  if (dumps) throw new HalvecError(`${dumps} belong to two dumps of one wiki, ${remedy}`);
}
