// manifest.json says what a space holds. It is renamed into place last, so it never names unfinished work.
import { readFile, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { SegmentInfo } from '../counts/segment.ts';
import type { CountStore } from '../counts/store.ts';
import { writeAtomically } from '../io/atomic.ts';
import { checkFormat } from '../io/container.ts';
import { inputError } from '../io/errors.ts';
import type { InputSummary } from '../sources/summary.ts';
import type { SpaceSettings } from './settings.ts';

export const MANIFEST_NAME = 'manifest.json';
const FORMAT = { kind: 'space', version: 1 };
/** Paths in the file are relative to the space, so that it can be moved. */
const PATH_KEYS = new Set(['folder', 'path']);

export interface Spool {
  folder: string;
  /** Of the input files and the options that they were read with. Absent for standard input. */
  fingerprint?: string;
  language: string;
  tokenized: boolean;
  inputs: InputSummary[];
  segments: SegmentInfo[];
}

export interface Counts extends CountStore {
  /** After dropping repeated paragraphs, if that was asked for. */
  tokens: number;
}

export interface Manifest {
  settings?: SpaceSettings;
  spool?: Spool;
  counts?: Counts;
}

export async function writeManifest(space: string, manifest: Manifest): Promise<void> {
  const json = JSON.stringify(
    { ...FORMAT, ...manifest },
    (key, value) => (PATH_KEYS.has(key) ? relative(space, value).replaceAll(sep, '/') : value),
    2,
  );
  await writeAtomically(join(space, MANIFEST_NAME), (path) => writeFile(path, `${json}\n`));
}

/** The manifest of the space at `space`, or nothing if no space is there. */
export async function findManifest(space: string): Promise<Manifest | undefined> {
  const path = join(space, MANIFEST_NAME);
  let contents: (Manifest & typeof FORMAT) | null;
  try {
    const json = await readFile(path, 'utf8');
    contents = JSON.parse(json, (key, value) => (PATH_KEYS.has(key) ? join(space, String(value)) : value));
  } catch (error) {
    if (error instanceof SyntaxError || /^ENO(ENT|TDIR)$/.test((error as NodeJS.ErrnoException).code ?? ''))
      return undefined;
    throw error;
  }
  if (contents?.kind !== FORMAT.kind) return undefined;
  checkFormat(contents, FORMAT, path);
  return { settings: contents.settings, spool: contents.spool, counts: contents.counts };
}

export async function readManifest(space: string): Promise<Manifest> {
  const manifest = await findManifest(space);
  if (manifest) return manifest;
  throw inputError(
    space,
    undefined,
    `no space is here: it has no ${MANIFEST_NAME} from halvec. Check the path, or make one with "halvec build INPUT -o SPACE".`,
  );
}
