// A model is one container: the tagger, its analyser, the forms that it was trained on, and how to cut text.

import * as z from 'zod/mini';
import type { Scheme } from '../../annotated/entities.ts';
import { COLUMNS, type Column } from '../../annotated/sentence.ts';
import { fileError } from '../../base/errors.ts';
import { type ArrayReader, readerUnder } from '../../base/named-arrays.ts';
import { type ContainerFormat, damaged, decodeContainer, hasChecksums } from '../../io/container.ts';
import { Analyser } from '../../morphology/analyser.ts';
import type { UnusableEntries } from '../../morphology/dictionary.ts';
import type { Conventions } from '../../segmentation/conventions.ts';
import type { TextSettings } from '../../text/settings.ts';
import type { VectorTable } from '../../vectors/table.ts';
import { readWords } from '../../vectors/word-list.ts';
import { methodNamed } from '../methods/index.ts';
import { type Method, taggerRecord, textSettings } from '../methods/method.ts';
import type { StoredTagger, Tagger, TaggerRecord } from '../tagger.ts';

export const MODEL_FORMAT: ContainerFormat = {
  kind: 'model',
  version: 3,
  isFinite: true,
  // A network's layers start from random weights.
  neverZeros: /\/weights\/(?:projection|output)$/,
};

export interface TrainingRecord {
  sentences: number;
  tokens: number;
  seed: number;
  /** The epoch whose weights were kept: fewer than planned when the training stopped early. */
  epochs: number;
  /** Absent when the corpus was too small to hold any of it out. */
  heldOut?: { tokens: number; accuracy: number; entityF1?: number };
  tagset: string;
  hasLexicon: boolean;
  /** Where the dictionary is a list of terms, which binds: what of it can have no effect. */
  terms?: UnusableEntries;
  /** The vectors given; `coverage` is the share of the corpus's tokens that had one. */
  vectors?: { words: number; dimensions: number; coverage: number };
  /** Of raw text that it also learned from, with a model's tags. */
  textTokens?: number;
  /** The corpus of the model that it went on from. */
  wentOn?: { tokens: number };
}

export interface ModelMeta {
  text: TextSettings;
  /** The CoNLL-U column that the tags belong in. */
  column: Column;
  /** Where the tags spell entities. */
  scheme?: Scheme;
  /** Whether the arrays hold a Markov chain of its corpus, for a training that goes on from it. */
  hasChain?: boolean;
  /** How the training corpus cuts its text into tokens. */
  conventions: Conventions;
  training: TrainingRecord;
  tagger: TaggerRecord;
}

export interface Model extends Tagger {
  readonly meta: ModelMeta;
  readonly array: ArrayReader;
  readonly analyser: Analyser;
  /** Whether the training corpus holds this form, case included. */
  isKnown(form: string): boolean;
}

/** A tagger's method, once the settings that it stored are found sound. `name` is for messages. */
export function methodOf({ method, settings }: TaggerRecord, name: string): Method {
  const found = methodNamed(method, name);
  checkStored(found.settings, settings, name);
  return found;
}

function checkStored(schema: z.ZodMiniType, stored: unknown, name: string): void {
  const [fault] = schema.safeParse(stored).error?.issues ?? [];
  if (fault)
    throw fileError(
      name,
      `its setting "${fault.path.join('.')}" makes no sense. Restore it from a copy, or train it again.`,
    );
}

export const openTagger = (stored: StoredTagger, name: string): Promise<Tagger> =>
  methodOf(stored, name).open(stored, (member) => openTagger(member, name));

const essentials = z.object({ text: textSettings, column: z.enum(COLUMNS), tagger: taggerRecord });

export function storedTagger(meta: ModelMeta, array: ArrayReader, name: string): StoredTagger {
  checkStored(essentials, meta, name);
  const analyser = new Analyser(readerUnder('morphology', array));
  return { ...meta.tagger, text: meta.text, analyser, array: readerUnder('tagger', array) };
}

/** Opens a model from its parts; `name` is for messages. */
export async function modelOf(meta: ModelMeta, array: ArrayReader, name: string): Promise<Model> {
  const forms = readWords('forms', array);
  const stored = storedTagger(meta, array, name);
  return {
    ...(await openTagger(stored, name)),
    meta,
    array,
    analyser: stored.analyser,
    isKnown: (form) => forms.indexOf(form) >= 0,
  };
}

/** In a model without checksums, damage shows only when a part cannot be parsed, or a confidence is NaN. */
async function distrusting(opening: Promise<Model>, name: string): Promise<Model> {
  const model = await opening.catch((error) => {
    throw error instanceof SyntaxError ? damaged({ name }) : error;
  });
  return {
    ...model,
    tag(sentences, withConfidences) {
      const taggings = model.tag(sentences, withConfidences);
      if (taggings.some(({ confidences }) => confidences.some(Number.isNaN))) throw damaged({ name });
      return taggings;
    },
  };
}

/** Opens a model held in memory. */
export async function openModel(bytes: Uint8Array, name: string): Promise<Model> {
  const { header, array } = decodeContainer<ModelMeta>(bytes, name, MODEL_FORMAT);
  const opening = modelOf(header.meta, array, name);
  return hasChecksums(bytes) ? opening : distrusting(opening, name);
}

/** The word vectors of a model held in memory. */
export async function modelVectors(bytes: Uint8Array, name: string): Promise<VectorTable> {
  const { header, array } = decodeContainer<ModelMeta>(bytes, name, MODEL_FORMAT);
  const stored = storedTagger(header.meta, array, name);
  const { wordVectors } = methodOf(stored, name);
  if (wordVectors) return wordVectors.read(stored);
  throw fileError(name, `this ${stored.method} model has no word vectors. Give a neural one.`);
}
