// What a run puts in the spool: new text, the text that is there, both, or that of other spaces.

import { copyFile, link } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { sumOf } from '../base/arrays.ts';
import { fileError, HalvecError, UsageError } from '../base/errors.ts';
import { writeAtomically } from '../io/atomic.ts';
import type { StageContext } from '../jobs/stage.ts';
import type { TextInputs } from '../sources/given-texts.ts';
import type { VectorTable } from '../vectors/table.ts';
import { saveAnchors, withAnchors } from './anchors.ts';
import { type Anchors, type Manifest, readManifest, type SpoolPart } from './manifest.ts';
import { findPart, type Part, readPart, writePart } from './part.ts';
import {
  countSettingsOf,
  type GivenSettings,
  MAX_DIMENSIONS,
  resolveSettings,
  type SpaceSettings,
} from './settings.ts';
import { openSource, type ReadingOptions, type Source } from './source.ts';

export interface PlannedPart {
  folder: string;
  /** Roughly, in bytes of text. */
  size: number;
  obtain(context: StageContext): Promise<Part>;
}

export interface Plan {
  parts: PlannedPart[];
  settings: SpaceSettings;
  anchors?: Anchors;
  phraseList?: string[];
}

/** Makes a plan from the manifest that the space has now. */
export type Planner = (space: string, earlier: Manifest) => Promise<Plan>;

type TextOptions = GivenSettings & ReadingOptions;

const partFolder = (space: string, name: string): string => join(space, 'spool', name);

const BYTES_A_TOKEN = 5;
const sizeOf = ({ inputs }: SpoolPart): number => BYTES_A_TOKEN * sumOf(inputs, ({ tokens }) => tokens);

const kept = (summary: SpoolPart): PlannedPart => ({
  folder: summary.folder,
  size: sizeOf(summary),
  obtain: () => readPart(summary),
});

function spooled(space: string, source: Source): PlannedPart {
  const folder = partFolder(space, source.fingerprint);
  return {
    folder,
    size: source.size,
    obtain: async (context) => (await findPart(folder)) ?? source.spoolInto(folder, context),
  };
}

/** Segments never change, so spaces on one disk share them. */
function copied(space: string, part: Part): PlannedPart {
  const folder = partFolder(space, basename(part.summary.folder));
  async function copy(): Promise<Part> {
    const segments = part.segments.map((segment) => ({
      ...segment,
      path: join(folder, basename(segment.path)),
    }));
    for (const [index, { path: original }] of part.segments.entries()) {
      await writeAtomically(segments[index].path, (path) =>
        link(original, path).catch(() => copyFile(original, path)),
      );
    }
    const result = { ...part, summary: { ...part.summary, folder }, segments };
    await writePart(result);
    return result;
  }
  return { folder, size: sizeOf(part.summary), obtain: async () => (await findPart(folder)) ?? copy() };
}

function finished(space: string, manifest: Manifest): Manifest {
  if (manifest.spool.length > 0) return manifest;
  throw fileError(space, 'no run has finished on this space. Run the command that began it again.');
}

/** Refuses to unite texts whose values of one option differ. */
function checkSame(option: string, values: [name: string, value: unknown][], remedy: string): void {
  const [[firstName, first]] = values;
  const other = values.find(([, value]) => value !== first);
  if (!other) return;
  const show = (value: unknown): string =>
    typeof value === 'boolean' || value === undefined ? (value ? 'on' : 'off') : String(value);
  throw new HalvecError(
    `\`${option}\` is ${show(first)} for ${firstName} and ${show(other[1])} for ${other[0]}. ${remedy}`,
  );
}

function checkTokenizers(texts: [name: string, Pick<SpoolPart, 'language' | 'tokenized'>][]): void {
  const remedy = 'Their tokens differ, so read both in the same way.';
  checkSame(
    'lang',
    texts.map(([name, { language }]) => [name, language]),
    remedy,
  );
  checkSame(
    'tokenized',
    texts.map(([name, { tokenized }]) => [name, tokenized]),
    remedy,
  );
}

/** A space stays aligned until another preset or `dim` makes other vectors of it. */
function continuing(options: GivenSettings, earlier: Manifest): Omit<Plan, 'parts'> {
  const settings = resolveSettings(options, earlier.settings);
  const isAlike = settings.preset === earlier.settings?.preset && settings.dim === earlier.settings.dim;
  const phraseList = settings.phraseList ? earlier.phraseList : undefined;
  return { settings, anchors: isAlike ? earlier.anchors : undefined, phraseList };
}

export const replacing =
  (inputs: TextInputs, options: TextOptions): Planner =>
  async (space) => ({
    settings: resolveSettings(options),
    parts: [spooled(space, await openSource(inputs, options, { space }))],
  });

export const keeping =
  (options: TextOptions): Planner =>
  async (space, earlier) => {
    const { from, encoding, lang, textField, wrapped, skipErrors, tokenized, shard } = options;
    if (
      [from, encoding, lang, textField, wrapped !== undefined, skipErrors, tokenized, shard].some(Boolean)
    ) {
      throw new UsageError(
        'options that change how text is read need the input again. Name it, or leave them out.',
      );
    }
    return {
      ...continuing(options, earlier),
      parts: finished(space, earlier).spool.map(kept),
    };
  };

export const adding =
  (inputs: TextInputs, options: TextOptions): Planner =>
  async (space, earlier) => {
    const [first] = earlier.spool;
    if (!first) return replacing(inputs, options)(space, earlier);
    const language = options.lang ?? first.language;
    checkTokenizers([
      [space, first],
      ['the new text', { language, tokenized: options.tokenized ?? false }],
    ]);
    const source = await openSource(inputs, options, { space, runLanguage: language });
    const known = new Set<string>();
    for (const summary of earlier.spool) for (const file of (await readPart(summary)).files) known.add(file);
    const repeated = source.files.find(({ fingerprint }) => known.has(fingerprint));
    if (repeated)
      throw fileError(repeated.path, `this file is already counted in ${space}. Name only new files.`);
    return {
      ...continuing(options, earlier),
      parts: [...earlier.spool.map(kept), spooled(space, source)],
    };
  };

export const merging =
  (spaces: string[], options: GivenSettings): Planner =>
  async (space) => {
    const manifests: Manifest[] = [];
    for (const path of spaces) manifests.push(finished(path, await readManifest(path)));
    checkTokenizers(manifests.map(({ spool }, index) => [spaces[index], spool[0]]));
    const settings = manifests.map((manifest) => resolveSettings(options, manifest.settings));
    for (const option of Object.keys(countSettingsOf(settings[0])) as (keyof SpaceSettings)[]) {
      const values = settings.map((each, index): [string, unknown] => [spaces[index], each[option]]);
      checkSame(option, values, `Give \`${option}\` to merge to settle it.`);
    }
    const parts: PlannedPart[] = [];
    for (const summary of manifests.flatMap(({ spool }) => spool))
      parts.push(copied(space, await readPart(summary)));
    const { anchors, phraseList } = continuing(options, manifests[0]);
    const copy = anchors && (await withAnchors(anchors, (table) => saveAnchors(space, table)));
    return { settings: settings[0], anchors: copy, phraseList, parts };
  };

/** The same plan, with its vectors to be turned onto those of `table`, whose dimensions it takes. */
export async function aligned(plan: Plan, space: string, table: VectorTable, dim?: number): Promise<Plan> {
  const { dimensions } = table;
  if (dimensions > MAX_DIMENSIONS) {
    throw new HalvecError(
      `the vectors of \`align\` have ${dimensions} dimensions, and a space at most ${MAX_DIMENSIONS}.`,
    );
  }
  if (dim !== undefined && dim !== dimensions) {
    throw new UsageError(
      `the vectors of \`align\` have ${dimensions} dimensions, not ${dim}. Leave \`dim\` out.`,
    );
  }
  return {
    ...plan,
    settings: { ...plan.settings, dim: dimensions },
    anchors: await saveAnchors(space, table),
  };
}
