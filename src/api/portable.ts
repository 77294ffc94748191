// The library's functions that need nothing of Node's.
import { fileError, mustBe } from '../base/errors.ts';
import { CONTROL, defaulted, flag, type Given, optional, parseOptions, text } from '../base/options.ts';
import { decodeHeader, headerLength } from '../io/container.ts';
import { MODEL_FORMAT, modelVectors, openModel } from '../taggers/model/model.ts';
import { OVERRIDE_LIST, overrideText } from '../taggers/overrides/list.ts';
import { Pipeline, type UserLists } from '../taggers/pipeline.ts';
import { TextTagger } from '../taggers/text-tagger.ts';
import { ABBREVIATION_LIST } from '../text/abbreviation-option.ts';
import { DEFAULT_LANGUAGE } from '../text/settings.ts';
import { type Tokenizer, createTokenizer as tokenizerFor } from '../text/tokenizer.ts';
import { decodeVectors } from '../vectors/layout.ts';
import { INFERENCE } from '../vectors/search-options.ts';
import type { VectorTable } from '../vectors/table.ts';

/** A stored file's URL or bytes. In Node, a string may be a path too. */
export type FileSource = string | URL | Uint8Array | ArrayBuffer;

export interface FileBytes {
  name: string;
  bytes: Uint8Array;
}

/** Messages call bytes `the ${what}`. */
export async function fetchFile(source: FileSource, what: string, signal?: AbortSignal): Promise<FileBytes> {
  if (source instanceof ArrayBuffer) return fetchFile(new Uint8Array(source), what);
  if (source instanceof Uint8Array) return { name: `the ${what}`, bytes: source };
  if (typeof source !== 'string' && !(source instanceof URL))
    throw mustBe(`the ${what}`, 'a path, a URL or bytes', source);
  const name = String(source);
  try {
    const response = await fetch(source, { signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return { name, bytes: new Uint8Array(await response.arrayBuffer()) };
  } catch (error) {
    signal?.throwIfAborted();
    throw fileError(name, `${(error as Error).message}. Check the address.`, error);
  }
}

export async function taggerFrom(source: FileSource, lists: UserLists): Promise<TextTagger> {
  const { name, bytes } = await fetchFile(source, 'model');
  return new TextTagger(new Pipeline(await openModel(bytes, name), lists));
}

const TAGGING = {
  abbreviations: optional(ABBREVIATION_LIST, 'abbreviations whose periods end no sentence'),
  overrides: optional(OVERRIDE_LIST, 'forms that are kept whole, and bound to a lemma and a tag'),
};

export async function fetchTagger(
  source: FileSource,
  options: Given<typeof TAGGING> = {},
): Promise<TextTagger> {
  const { abbreviations, overrides } = parseOptions(TAGGING, options);
  return taggerFrom(source, {
    abbreviations: abbreviations?.flat(),
    overrides: overrides && overrideText(overrides),
  });
}

/** The vectors in halvec's own vector file, or in a model. */
export async function storedVectors({ name, bytes }: FileBytes): Promise<VectorTable> {
  const header = bytes.subarray(0, headerLength(bytes, bytes.length, { name }));
  const { kind } = decodeHeader(header, bytes.length, { name });
  return kind === MODEL_FORMAT.kind ? modelVectors(bytes, name) : decodeVectors(bytes, name);
}

const FETCHING = { ...INFERENCE, signal: CONTROL.signal };

export async function fetchVectors(
  source: FileSource,
  options: Given<typeof FETCHING> = {},
): Promise<VectorTable> {
  const { infer, signal } = parseOptions(FETCHING, options);
  const table = await storedVectors(await fetchFile(source, 'vectors', signal));
  return infer ? table.inferring() : table;
}

const TOKENIZING = {
  language: defaulted(text('code'), 'pt, pl, en, or any other code for neutral rules', DEFAULT_LANGUAGE),
  foldDigits: flag('in keys, write every digit as 9'),
  tokenized: flag('split at spaces alone'),
};

export const createTokenizer = (settings: Given<typeof TOKENIZING> = {}): Tokenizer =>
  tokenizerFor(parseOptions(TOKENIZING, settings));
