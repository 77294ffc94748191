// manifest.json says what a space holds. It is renamed into place last, so it never names unfinished work.
import { join } from 'node:path';
import { inputError } from '../base/errors.ts';
import type { CountStore } from '../counts/store.ts';
import type { InputSummary } from '../sources/summary.ts';
import { readRecord, writeRecord } from './record.ts';
import type { SpaceSettings } from './settings.ts';

export const MANIFEST_NAME = 'manifest.json';
const FORMAT = { kind: 'space', version: 1 };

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
  /** `series` is the same for all shards of one input. */
  shard?: Shard & { series: string };
  inputs: InputSummary[];
}

export interface Counts extends CountStore {
  /** After dropping repeated paragraphs, if that was asked for. */
  tokens: number;
  checksums: { vocabulary: string; totals: string };
}

export interface Manifest {
  settings?: SpaceSettings;
  spool: SpoolPart[];
  counts?: Counts;
  /** `counts` names the folder of the counts that they were made from. */
  vectors?: { checksum: string; counts: string };
}

export const writeManifest = (space: string, manifest: Manifest): Promise<void> =>
  writeRecord(join(space, MANIFEST_NAME), FORMAT, manifest);

/** The manifest of the space at `space`, or nothing if no space is there. */
export const findManifest = (space: string): Promise<Manifest | undefined> =>
  readRecord(join(space, MANIFEST_NAME), FORMAT);

export async function readManifest(space: string): Promise<Manifest> {
  const manifest = await findManifest(space);
  if (manifest) return manifest;
  const remedy = 'Check the path, or make one with "halvec build INPUT -o SPACE".';
  throw inputError(space, undefined, `no space is here: it has no ${MANIFEST_NAME} from halvec. ${remedy}`);
}
