// A part of the spool is a folder of segments, and part.json, which appears when they are all there.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileError, HalvecError } from '../base/errors.ts';
import { SPOOL_REMEDY } from '../counts/remedies.ts';
import type { SegmentInfo } from '../counts/segment.ts';
import { damaged } from '../io/container.ts';
import type { SpoolPart } from './manifest.ts';
import { readRecord, writeRecord } from './record.ts';

const FORMAT = { kind: 'spool part', version: 2, remedy: SPOOL_REMEDY };
const RECORD_NAME = 'part.json';
/** A shorter segment may equal another by chance. */
const TELLING_TOKENS = 100;
/** Fewer repeated files than this are a corpus's own reprints, not a corpus that was given again. */
const TELLING_SHARE = 0.01;

export interface Part {
  summary: SpoolPart;
  /** A fingerprint of each input file. */
  files: string[];
  /** The files that start in these segments, by a fingerprint of their content. */
  contents: Record<string, string>;
  /** `chunk` is a segment's place in the input. */
  segments: (SegmentInfo & { chunk: number })[];
}

export const writePart = (part: Part): Promise<void> =>
  writeRecord(join(part.summary.folder, RECORD_NAME), FORMAT, part);

/** The part in `folder`, if it is whole. */
export async function findPart(folder: string): Promise<Part | undefined> {
  const part = await readRecord<Part>(join(folder, RECORD_NAME), FORMAT);
  return part?.segments.every(({ path }) => existsSync(path)) ? part : undefined;
}

export async function readPart({ folder }: SpoolPart): Promise<Part> {
  const part = await findPart(folder);
  if (part) return part;
  if (existsSync(folder))
    throw damaged({ name: folder, format: FORMAT }, 'part of the stored text is missing or damaged');
  throw fileError(
    folder,
    'this needs a new count, and the stored text (the spool folder) is missing. Give all the input again to "halvec build".',
  );
}

const nameOf = ({ inputs, shard }: SpoolPart): string =>
  inputs.map(({ input }) => input).join(', ') + (shard ? ` (shard ${shard.index}/${shard.count})` : '');

/** Refuses parts that share files, even if they came under other names or compression. */
export function checkDistinctFiles(parts: Part[]): void {
  const counted = new Map<string, string>();
  for (const part of parts) {
    const files = Object.entries(part.contents);
    const copies = files.filter(([fingerprint]) => counted.has(fingerprint));
    if (copies.length > TELLING_SHARE * files.length) {
      const [[fingerprint, name]] = copies;
      const remedy = 'Leave it out, or have `dedupe` drop what is repeated.';
      throw fileError(name, `this text is already counted, from ${counted.get(fingerprint)}. ${remedy}`);
    }
    for (const [fingerprint, name] of files) counted.set(fingerprint, name);
  }
}

/** Refuses parts that share whole chunks of text, as a file does with a longer version of it. */
export function checkDistinctChunks(parts: Part[]): void {
  const owners = new Map<string, Part>();
  for (const part of parts) {
    const texts = part.segments.filter(({ tokens }) => tokens > 0);
    const repeated = texts.filter(({ checksum }) => owners.has(checksum));
    const telling = repeated.find(
      ({ tokens }) => tokens >= TELLING_TOKENS || repeated.length === texts.length,
    );
    const owner = telling && owners.get(telling.checksum);
    if (owner) {
      throw new HalvecError(
        `${nameOf(part.summary)} holds text that is already counted, from ${nameOf(owner.summary)}. Leave it out.`,
      );
    }
    for (const { checksum } of texts) owners.set(checksum, part);
  }
}

/** All segments, with the shards of each input dealt back into its order, so that cut paragraphs join up. */
export function segmentsOf(parts: Part[]): SegmentInfo[] {
  const inputs = new Map<string, Part[]>();
  for (const part of parts) {
    const key = part.summary.shard?.series ?? part.summary.folder;
    inputs.set(key, [...(inputs.get(key) ?? []), part]);
  }
  return [...inputs.values()].flatMap((shards) =>
    shards
      .flatMap(({ segments }) => segments)
      .sort((a, b) => a.chunk - b.chunk)
      .map((segment, at, all) =>
        all[at + 1]?.chunk === segment.chunk + 1 ? segment : { ...segment, endsParagraph: true },
      ),
  );
}
