// manifest.json says what a space holds. It is renamed into place last, so it never names unfinished work.

import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileError } from '../base/errors.ts';
import type { CountStore } from '../counts/store.ts';
import { damaged } from '../io/container.ts';
import type { Alignment } from '../reduce/align.ts';
import type { InputSummary } from '../sources/summary.ts';
import { readRecord, writeRecord } from './record.ts';
import type { SpaceSettings } from './settings.ts';

export const MANIFEST_NAME = 'manifest.json';
const FORMAT = { kind: 'space', version: 2, remedy: 'Copy it again, or build a new space from the input.' };

/** One of `count` shares of an input's chunks, numbered from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** What one run read. A spool has several parts after adding or merging. */
export interface SpoolPart {
  /** Named by a fingerprint of the input files and of the options that they were read with. */
  folder: string;
  language: string;
  tokenized: boolean;
  /** The spools of 0.2.0 and earlier do not. */
  keepsCase?: true;
  /** `series` is the same for all shards of one input. */
  shard?: Shard & { series: string };
  inputs: InputSummary[];
}

export interface Counts extends CountStore {
  /** After dropping repeated paragraphs, if that was asked for. */
  tokens: number;
}

/** The rows of another table, onto which the vectors are turned. */
export interface Anchors {
  folder: string;
  checksum: string;
}

export interface Manifest {
  settings?: SpaceSettings;
  spool: SpoolPart[];
  counts?: Counts;
  anchors?: Anchors;
  phraseList?: string[];
  /** `counts` names the folder of the counts that they were made from; `leftOut` words of those got no vector. */
  vectors?: { checksum: string; counts: string; leftOut?: number; alignment?: Alignment };
}

export const writeManifest = (space: string, manifest: Manifest): Promise<void> =>
  writeRecord(join(space, MANIFEST_NAME), FORMAT, manifest);

/** Whether a folder holds a spool or counts, which are named by a digest. */
async function holdsWork(space: string): Promise<boolean> {
  const lists = ['spool', 'counts'].map((name) => readdir(join(space, name)).catch(() => []));
  return (await Promise.all(lists)).flat().some((name) => /^[\da-f]{16}$/.test(name));
}

/** The manifest of the space at `space`, or nothing if no space is there. */
export async function findManifest(space: string): Promise<Manifest | undefined> {
  const path = join(space, MANIFEST_NAME);
  const manifest = await readRecord<Manifest>(path, FORMAT);
  if (!manifest && existsSync(path) && (await holdsWork(space)))
    throw damaged({ name: path, format: FORMAT });
  return manifest;
}

export async function readManifest(space: string): Promise<Manifest> {
  const manifest = await findManifest(space);
  if (manifest) return manifest;
  const remedy = 'Check the path, or make one with "halvec build".';
  throw fileError(space, `no space is here: it has no ${MANIFEST_NAME} from halvec. ${remedy}`);
}
