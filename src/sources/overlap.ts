// Text that is read twice doubles its counts, and nothing in the result shows it.
import { basename } from 'node:path';
import { HalvecError, UsageError } from '../base/errors.ts';
import type { InputFile } from './files.ts';
import { isSideFile, withoutCompression } from './names.ts';

/** The wiki; the dump's date and kind; and a digit if the dump comes in parts. */
const DUMP_NAMES = [
  /^([a-z\d_]+wik[a-z]+)-((?:latest|\d{8}|\d{4}-\d\d-\d\d)-(?:pages-[a-z-]+|cirrussearch|p))(\d?)/,
  /^([a-z\d_]+wik[a-z]+)(_content-\d{8})-(\d)/,
  /^([a-z\d_]+wik[a-z]+)-(ns0-\d{8})-enterprise()/,
];
/** The formats in which one text is often saved twice. */
const TEXT_EXTENSION = /\.(txt|md|xml|tei|tei\.xml|jsonl?|ndjson|parquet|vert|vrt|wiki)$/i;
const SHINGLE_WORDS = 5;
const REMEDY = 'so their text would be read twice. Remove one, or name the files that you want.';

const isUnmeant = (a: InputFile, b: InputFile): boolean => !(a.isNamed && b.isNamed);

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

function dumpNameOf({ path }: InputFile): { wiki?: string; dump: string } {
  const name = basename(path).toLowerCase();
  const [, wiki, dateAndKind, part] = DUMP_NAMES.find((pattern) => pattern.test(name))?.exec(name) ?? [];
  return { wiki, dump: `${dateAndKind}${part && ' in parts'}` };
}

/** Whether most of the shorter text is in the other, whatever titles, notes and spacing either adds. */
function isSameText(a: string, b: string): boolean {
  const [fewer, more] = [a, b]
    .map((text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
    .sort((first, second) => first.length - second.length);
  if (fewer.length < SHINGLE_WORDS) return fewer.length > 0 && fewer.join() === more.join();
  const shingles = (words: string[]): string[] =>
    words.slice(SHINGLE_WORDS - 1).map((_, at) => words.slice(at, at + SHINGLE_WORDS).join());
  const [wanted, known] = [shingles(fewer), new Set(shingles(more))];
  return wanted.filter((shingle) => known.has(shingle)).length > 0.75 * wanted.length;
}

/** Names alone do not tell, since `a.xml` may be the header of `a.txt`. */
async function checkNamesakes<File extends InputFile>(
  files: File[],
  openingOf: (file: File) => Promise<string>,
): Promise<void> {
  const namesakes = new Map<string, File[]>();
  for (const file of files) {
    const stem = withoutCompression(file.realPath).replace(TEXT_EXTENSION, '');
    const earlier = namesakes.get(stem) ?? [];
    for (const other of earlier.filter((other) => isUnmeant(other, file))) {
      const opening = await openingOf(file);
      if (opening && isSameText(opening, await openingOf(other)))
        throw new HalvecError(`${other.path} and ${file.path} begin with the same words, ${REMEDY}`);
    }
    namesakes.set(stem, [...earlier, file]);
  }
}

/** Refuses a file that is given twice, and files that show the same text, unless the user named both. */
export async function checkNoOverlap<File extends InputFile>(
  inputs: File[],
  openingOf: (file: File) => Promise<string>,
): Promise<void> {
  const files = inputs.filter(({ path, isStream }) => !isStream && !isSideFile(path));
  const same = findPair(
    files,
    ({ realPath }) => realPath,
    () => true,
  );
  if (same) throw new UsageError(`${same} are the same file. Give it once.`);
  const copies = findPair(files, ({ realPath }) => withoutCompression(realPath), isUnmeant);
  if (copies) throw new HalvecError(`${copies} differ only in compression, ${REMEDY}`);
  const dumps = findPair(
    files,
    (file) => dumpNameOf(file).wiki,
    (a, b) => isUnmeant(a, b) && dumpNameOf(a).dump !== dumpNameOf(b).dump,
  );
  if (dumps) throw new HalvecError(`${dumps} belong to two dumps of one wiki, ${REMEDY}`);
  await checkNamesakes(files, openingOf);
}
