// A model is one container: the tagger, its analyser, the forms that it was trained on, and how to cut text.
import type { Column } from '../annotated/sentence.ts';
import { inputError } from '../base/errors.ts';
import {
  type Container,
  type ContainerFormat,
  damaged,
  decodeContainer,
  hasChecksums,
} from '../io/container.ts';
import type { TextSettings } from '../text/settings.ts';
import { readerUnder, readWords } from './arrays.ts';
import { openBrillTagger } from './brill/tagger.ts';
import { openConstrainedCrf, openTieredCrf } from './crf/tagger.ts';
import { openEnsemble } from './ensemble/tagger.ts';
import { openMaxentTagger } from './maxent/tagger.ts';
import { openMemoryTagger } from './memory/tagger.ts';
import { Analyser } from './morphology/analyser.ts';
import { openNeuralTagger } from './neural/tagger.ts';
import type { Conventions } from './segmentation/conventions.ts';
import type { ArrayReader, StoredTagger, Tagger, TaggerRecord } from './tagger.ts';

export const MODEL_FORMAT: ContainerFormat = { kind: 'model', version: 3, isFinite: true };

export interface TrainingRecord {
  sentences: number;
  tokens: number;
  seed: number;
  /** The epoch whose weights were kept: fewer than planned when the training stopped early. */
  epochs: number;
  /** Absent when the corpus was too small to hold any of it out. */
  heldOut?: { tokens: number; accuracy: number };
  tagset: string;
  hasLexicon: boolean;
  /** The vectors given; `coverage` is the share of the corpus's tokens that had one. */
  vectors?: { words: number; dimensions: number; coverage: number };
}

export interface ModelMeta {
  text: TextSettings;
  /** The CoNLL-U column that the tags belong in. */
  column: Column;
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

/** Each method knows the type of the settings that it stored. */
const OPENERS = new Map<string, (stored: StoredTagger<never>, name: string) => Tagger>([
  ['neural', openNeuralTagger],
  ['maxent', openMaxentTagger],
  ['brill', openBrillTagger],
  ['memory', openMemoryTagger],
  ['tiered-crf', openTieredCrf],
  ['constrained-crf', openConstrainedCrf],
  ['ensemble', (stored, name) => openEnsemble(stored, (member) => openTagger(member, name))],
]);

export function openTagger(stored: StoredTagger, name: string): Tagger {
  const open = OPENERS.get(stored.method);
  if (!open) throw inputError(name, undefined, `unknown method "${stored.method}". Upgrade halvec.`);
  return open(stored as StoredTagger<never>, name);
}

function storedIn({ tagger, text }: ModelMeta, array: ArrayReader): StoredTagger {
  const analyser = new Analyser(readerUnder('morphology', array));
  return { ...tagger, text, analyser, array: readerUnder('tagger', array) };
}

export const storedTagger = (container: Container<ModelMeta>): StoredTagger =>
  storedIn(container.header.meta, container.array.bind(container));

/** Opens a model from its parts; `name` is for messages. */
export function modelOf(meta: ModelMeta, array: ArrayReader, name: string): Model {
  const forms = readWords('forms', array);
  const stored = storedIn(meta, array);
  return {
    ...openTagger(stored, name),
    meta,
    array,
    analyser: stored.analyser,
    isKnown: (form) => forms.indexOf(form) >= 0,
  };
}

/** In a model without checksums, damage shows only when a part cannot be parsed, or a confidence is NaN. */
function distrusting(open: () => Model, name: string): Model {
  let model: Model;
  try {
    model = open();
  } catch (error) {
    throw error instanceof SyntaxError ? damaged({ name }) : error;
  }
  return {
    ...model,
    tag(sentences, wish) {
      const taggings = model.tag(sentences, wish);
      if (taggings.some(({ confidences }) => confidences.some(Number.isNaN))) throw damaged({ name });
      return taggings;
    },
  };
}

/** Opens a model held in memory. */
export function openModel(bytes: Uint8Array, name: string): Model {
  const container: Container<ModelMeta> = decodeContainer(bytes, name, MODEL_FORMAT);
  const open = () => modelOf(container.header.meta, container.array, name);
  return hasChecksums(bytes) ? open() : distrusting(open, name);
}
