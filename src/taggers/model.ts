// A model is one container: the tagger's arrays, the forms that it was trained on, and how to cut text for it.
import { type Container, type ContainerFormat, decodeContainer } from '../io/container.ts';
import { inputError } from '../io/errors.ts';
import type { TextSettings } from '../text/settings.ts';
import { decodeStrings } from './string-list.ts';
import type { StoredTagger, Tagger, TaggerRecord } from './tagger.ts';

export const MODEL_FORMAT: ContainerFormat = { kind: 'model', version: 1 };

export interface ModelMeta {
  text: TextSettings;
  /** The CoNLL-U column that the tags belong in. */
  column: 'upos' | 'xpos' | 'feats';
  /** How the training corpus cuts its text into tokens. */
  conventions: unknown;
  tagger: TaggerRecord;
}

export interface Model extends Tagger {
  readonly meta: ModelMeta;
  /** Whether the training corpus holds this form, case included. */
  isKnown(form: string): boolean;
}

const METHODS = new Map<string, (stored: StoredTagger) => Tagger>();

/** Opens a model held in memory; `name` is for messages. */
export function openModel(bytes: Uint8Array, name: string): Model {
  const container: Container<ModelMeta> = decodeContainer(bytes, name, MODEL_FORMAT);
  const { meta } = container.header;
  const open = METHODS.get(meta.tagger.method);
  if (!open) throw inputError(name, undefined, `unknown method "${meta.tagger.method}". Upgrade halvec.`);
  const tagger = open({
    ...meta.tagger,
    text: meta.text,
    array: (array, type) => container.array(`tagger/${array}`, type),
  });
  let known: Set<string> | undefined;
  return {
    meta,
    tag: (sentences) => tagger.tag(sentences),
    isKnown(form) {
      known ??= new Set(decodeStrings(container.array('forms', 'u8')));
      return known.has(form);
    },
  };
}
