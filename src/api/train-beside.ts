// What `train` learns from beside its corpus: an earlier model, and raw text with its teacher.

import { readFile } from 'node:fs/promises';
import { areEntityTags, entityTypesOf, respellEntities, schemeOf } from '../annotated/entities.ts';
import type { Corpus } from '../annotated/read.ts';
import type { Sentence, TaggedToken } from '../annotated/sentence.ts';
import { sumOf } from '../base/arrays.ts';
import { fileError, inputError, UsageError } from '../base/errors.ts';
import { readerUnder } from '../base/named-arrays.ts';
import type { Stream } from '../base/options.ts';
import { settingsFor } from '../io/by-input.ts';
import { checksumOf } from '../kernels/checksum.ts';
import type { Options } from '../options/index.ts';
import { methodsTaking } from '../taggers/methods/index.ts';
import { type Model, openModel } from '../taggers/model/model.ts';
import { tagsOf } from '../taggers/training/examples.ts';
import type { EarlierTagger } from '../taggers/training/learner.ts';
import { countTokens } from '../taggers/training/prepared-corpus.ts';
import type { ReadText } from '../taggers/training/raw-text/sample.ts';
import type { Teacher } from '../taggers/training/raw-text/self-training.ts';
import { extract } from './extract.ts';
import { readModelInfo } from './training-files.ts';

/** What an earlier model settles. */
const INHERITED = ['preset', 'vectors', 'lexicon', 'tagset', 'maxWords'] as const;
/** A corpus with more of its tokens under tags that a model lacks is in another tagset. */
const MAX_NEW_SHARE = 0.5;

export async function readEarlier(
  path: string,
  options: Options<'train'>,
): Promise<{ earlier: Model; init: EarlierTagger }> {
  const settled = INHERITED.find((option) => options[option] !== undefined);
  if (settled) throw new UsageError(`\`${settled}\` comes from the model of \`init\`. Leave it out.`);
  const { method, column, language } = readModelInfo(path);
  if (!methodsTaking('init').some((name) => name === method))
    throw fileError(path, `a ${method} model cannot be trained further. Train a new one on both corpora.`);
  if ((options.column ?? column) !== column || (options.lang ?? language) !== language)
    throw fileError(path, `this model gives ${column} for "${language}". Leave out \`column\` and \`lang\`.`);
  const bytes = await readFile(path);
  const earlier = await openModel(bytes, path);
  const init = {
    ...earlier.meta.tagger,
    array: readerUnder('tagger', earlier.array),
    identity: checksumOf(bytes),
  };
  return { earlier, init };
}

/** Whether a model's tags are another tagset's. `newTypes` is how many entity types may come with none of its own. */
function isForeign(sentences: Sentence[], tags: readonly string[], newTypes: number): boolean {
  const own = tagsOf(sentences);
  // Most tokens are outside any entity, whatever the types are called.
  if (areEntityTags(own) && areEntityTags(tags)) {
    const [types, known] = [entityTypesOf(own), entityTypesOf(tags)];
    return types.length > newTypes && !types.some((type) => known.includes(type));
  }
  const known = new Set(tags);
  const unknown = sumOf(sentences, ({ tokens }) => tokens.filter(({ tag }) => !known.has(tag)).length);
  return unknown > MAX_NEW_SHARE * countTokens(sentences);
}

const someOf = (tags: readonly string[]): string => tags.slice(0, 4).join(', ');

/** Refuses a corpus in another tagset than the model's, and writes its entities in the model's scheme. */
export function fitToEarlier({ sentences, fileOf }: Corpus, { meta }: Model): void {
  const { tags } = meta.tagger;
  if (isForeign(sentences, tags, 1)) {
    const isNew = ({ tag }: TaggedToken): boolean => !tags.includes(tag);
    const sentence = sentences.find(({ tokens }) => tokens.some(isNew)) as Sentence;
    const { tag } = sentence.tokens.find(isNew) as TaggedToken;
    const problem = `the model of \`init\` lacks "${tag}" and most tags here: it has ${someOf(tags)}…`;
    const wayOut = 'Convert the corpus to its tags, or train without `init`.';
    throw inputError(fileOf(sentence), sentence.line, `${problem} ${wayOut}`);
  }
  const scheme = meta.scheme ?? schemeOf(tags);
  if (scheme && areEntityTags(tagsOf(sentences))) respellEntities(sentences, scheme);
}

export async function readTeacher(path: string, sentences: Sentence[]): Promise<Teacher> {
  const { tags } = readModelInfo(path);
  const own = tagsOf(sentences);
  if (isForeign(sentences, tags, 0)) {
    const problem = `it gives tags such as ${someOf(tags)}, and the corpus has ${someOf(own)}`;
    throw fileError(path, `${problem}. Take a teacher of the corpus's tagset, or leave out \`teacher\`.`);
  }
  return { path, identity: checksumOf(await readFile(path)) };
}

export function textReader(
  inputs: string[] | Stream<string>,
  lang: string,
  { encoding, textField, skipErrors, threads, memory, signal, onProgress }: Options<'train'>,
): ReadText {
  // The encoding given for all inputs is the corpus's.
  const reading = {
    lang,
    textField,
    skipErrors,
    encoding: settingsFor(encoding, Array.isArray(inputs) ? inputs : []),
  };
  const plain = { tokens: false, foldDigits: false, tokenized: false };
  return (output) => extract({ inputs, output, ...reading, ...plain, threads, memory, signal, onProgress });
}
