// A record is a JSON file with a kind and a version. Its paths are stored relative to it, so a space can move.
import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { writeAtomically } from '../io/atomic.ts';
import { type ContainerFormat, checkFormat } from '../io/container.ts';

const isPath = (key: string, value: unknown): value is string =>
  (key === 'folder' || key === 'path') && typeof value === 'string';

export function writeRecord(path: string, format: ContainerFormat, record: object): Promise<void> {
  const json = JSON.stringify(
    { ...format, ...record },
    (key, value) => (isPath(key, value) ? relative(dirname(path), value).replaceAll(sep, '/') : value),
    2,
  );
  return writeAtomically(path, (temporaryPath) => writeFile(temporaryPath, `${json}\n`));
}

/** Nothing, if no record of this kind is at `path`. */
export async function readRecord<Value>(path: string, format: ContainerFormat): Promise<Value | undefined> {
  let contents: ContainerFormat | null;
  try {
    const json = await readFile(path, 'utf8');
    contents = JSON.parse(json, (key, value) => (isPath(key, value) ? join(dirname(path), value) : value));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (error instanceof SyntaxError || code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw error;
  }
  if (contents?.kind !== format.kind) return undefined;
  checkFormat(contents, format, path);
  const { kind: _kind, version: _version, ...record } = contents;
  return record as Value;
}
