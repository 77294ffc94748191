import type { Column } from '../../annotated/sentence.ts';
import type { ContainerHeader } from '../../io/container.ts';
import { type ModelMeta, methodOf, type TrainingRecord } from './model.ts';

export interface ModelInfo extends TrainingRecord {
  kind: 'model';
  method: string;
  language: string;
  column: Column;
  tags: string[];
  /** Of a neural model: the words that have a vector in it, and its length. */
  words?: number;
  dimensions?: number;
  /** The method's architecture and schedule. */
  settings: unknown;
}

export function describeModel({ meta, arrays }: ContainerHeader<ModelMeta>, name: string): ModelInfo {
  const { method, tags, settings } = meta.tagger;
  const vectors = methodOf(meta.tagger, name).wordVectors?.size(
    settings,
    (array) => arrays[`tagger/${array}`].length,
  );
  return {
    kind: 'model',
    method,
    language: meta.text.language,
    column: meta.column,
    tags,
    ...vectors,
    ...meta.training,
    settings,
  };
}
