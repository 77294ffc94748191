// A record is a JSON file with a kind, a version and a checksum. Its paths are stored relative to it, so a space can
// move.
import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { writeAtomically } from '../io/atomic.ts';
import { digestOf } from '../io/checksum.ts';
import { type ContainerFormat, checkFormat, failedChecksum } from '../io/container.ts';

const isPath = (key: string, value: unknown): value is string =>
  (key === 'folder' || key === 'path') && typeof value === 'string';

export function writeRecord(path: string, { kind, version }: ContainerFormat, record: object): Promise<void> {
  const stored = JSON.parse(
    JSON.stringify({ kind, version, ...record }, (key, value) =>
      isPath(key, value) ? relative(dirname(path), value).replaceAll(sep, '/') : value,
    ),
  );
  const json = JSON.stringify({ ...stored, checksum: digestOf(stored) }, null, 2);
  return writeAtomically(path, (temporaryPath) => writeFile(temporaryPath, `${json}\n`));
}

/** Nothing, if no record of this kind is at `path`. */
export async function readRecord<Value>(path: string, format: ContainerFormat): Promise<Value | undefined> {
  let contents: (ContainerFormat & { checksum?: string }) | null;
  try {
    contents = JSON.parse(await readFile(path, 'utf8'));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (error instanceof SyntaxError || code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw error;
  }
  if (contents?.kind !== format.kind) return undefined;
  checkFormat(contents, format, path);
  // The checksum is of the values, so it outlasts a change of line ends. Version 1 has none.
  const { checksum, ...stored } = contents;
  if ((checksum !== undefined || stored.version !== 1) && checksum !== digestOf(stored))
    throw failedChecksum({ name: path, format });
  const { kind: _kind, version: _version, ...record } = stored;
  return JSON.parse(JSON.stringify(record), (key, value) =>
    isPath(key, value) ? join(dirname(path), value) : value,
  );
}
