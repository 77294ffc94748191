import { basename } from 'node:path';
import { fileError, inputError } from '../base/errors.ts';
import { type ByInput, valueFor } from '../io/by-input.ts';
import { type LineBatch, readLines } from '../io/lines.ts';
import { displayName } from '../io/open-bytes.ts';
import { type InputFile, listFiles } from '../sources/files.ts';
import type { LineParser } from './formats/format.ts';
import { FORMATS, recognise, SAMPLE_LINES } from './formats/index.ts';
import type { CorpusFormatName } from './formats/names.ts';
import type { Column, Sentence } from './sentence.ts';
import { TagCheck } from './tagset/read.ts';
import type { Tagset } from './tagset/tagset.ts';

export interface CorpusOptions {
  from?: CorpusFormatName;
  column?: Column;
  tagset?: string;
  encoding?: ByInput;
  signal?: AbortSignal;
}

export interface CorpusPart {
  name: string;
  format: CorpusFormatName;
  sentences: Sentence[];
  /** The whole file is this one sentence. */
  isUnbroken?: boolean;
}

export interface Corpus {
  sentences: Sentence[];
  /** The first file's. */
  format: CorpusFormatName;
  /** What the tagset or the file's name tells, if anything. */
  language?: string;
  tagset: Tagset;
  /** For messages: the file that holds one of the sentences. */
  fileOf(sentence: Sentence): string;
}

const NOT_CORPUS = /^(?:readme|licen[cs]e|copying)\b/i;
/** Of the files that hold a text's layers in the National Corpus of Polish, the one with the tags. */
const TEI_LAYER = /^ann_morphosyntax\.xml/i;

/** Where an input's files are layers of the same texts, only the layer with the tags. */
export function withoutOtherLayers<File extends InputFile>(files: File[]): File[] {
  const tagged = files.filter(({ path }) => TEI_LAYER.test(basename(path)));
  return tagged.length > 0 ? tagged : files;
}

const filesOf = async (input: string): Promise<InputFile[]> =>
  withoutOtherLayers(await listFiles(input)).filter(
    ({ path, isNamed }) => isNamed || !NOT_CORPUS.test(basename(path)),
  );

/** The files that paths, folders and globs stand for, without the notes that lie beside a corpus. */
export const corpusFiles = async (paths: string[]): Promise<InputFile[]> =>
  (await Promise.all(paths.map(filesOf))).flat();

/** The same lines, with the first batch long enough to recognise a format by. */
async function* withSample(batches: AsyncIterable<LineBatch>): AsyncGenerator<LineBatch> {
  let sample: string[] | undefined = [];
  for await (const batch of batches) {
    if (!sample) {
      yield batch;
      continue;
    }
    sample = sample.concat(batch.lines);
    if (sample.length < SAMPLE_LINES) continue;
    yield { lines: sample, firstLine: 1 };
    sample = undefined;
  }
  if (sample) yield { lines: sample, firstLine: 1 };
}

function formatOf(lines: string[], name: string): CorpusFormatName {
  const format = recognise(lines.slice(0, SAMPLE_LINES));
  if (format) return format;
  const first = lines.findIndex((line) => line.trim());
  if (first < 0) throw fileError(name, 'the file is empty. Check the path.');
  const formats = 'word_TAG, columns of words and tags, CoNLL-U, XCES, CCL, TEI, plain or DAG';
  throw inputError(name, first + 1, `this is not a tagged corpus (${formats}). Check it, or give \`from\`.`);
}

async function* streamFile(
  path: string,
  options: CorpusOptions,
  check?: TagCheck,
): AsyncGenerator<CorpusPart> {
  const name = displayName(path);
  const { column = 'upos' } = options;
  let format = options.from;
  const sentences: Sentence[] = [];
  let count = 0;
  let parser: LineParser | undefined;
  for await (const { lines, firstLine } of withSample(readLines(path, { encoding: options.encoding }))) {
    options.signal?.throwIfAborted();
    format ??= formatOf(lines, name);
    parser ??= FORMATS[format].parser({
      name,
      column,
      layout: FORMATS[format].layout?.(lines.slice(0, SAMPLE_LINES), column),
      onTag: check && ((tag, line) => check.note(tag, name, line)),
      emit: (sentence) => sentences.push(sentence),
    });
    for (let index = 0; index < lines.length; index++) parser.line(lines[index], firstLine + index);
    // The last sentence is held back, so that a file of one sentence can be told.
    count += Math.max(0, sentences.length - 1);
    yield { name, format, sentences: sentences.splice(0, sentences.length - 1) };
  }
  // Ctrl-C also ends what feeds a pipe, which must not pass for the end of the corpus.
  options.signal?.throwIfAborted();
  parser?.end();
  if (format) yield { name, format, sentences, isUnbroken: count + sentences.length === 1 };
}

/** Streams the sentences of files and folders, some thousands at a time. */
export async function* streamCorpus(
  paths: string[],
  options: CorpusOptions = {},
  given?: TagCheck,
): AsyncGenerator<CorpusPart> {
  const check = given ?? (options.tagset ? await TagCheck.open(options) : undefined);
  let isEmpty = true;
  for (const { path, input } of await corpusFiles(paths)) {
    const encoding = valueFor(options.encoding, path, input);
    for await (const part of streamFile(path, { ...options, encoding }, check)) {
      if (part.sentences.length === 0) continue;
      isEmpty = false;
      yield part;
    }
  }
  if (isEmpty) {
    throw fileError(paths.map(displayName).join(', '), 'no tagged sentences. Check the path.');
  }
}

/** Universal Dependencies names its files `pt_bosque-ud-train.conllu`. */
const TREEBANK_NAME = /^([a-z]{2,3})_[a-z0-9]+-ud\b/;

/** Frequent tags that belong to one language's tagset: Mac-Morpho's, NKJP's and the Penn Treebank's. */
const TELLING_TAGS = Object.entries({ pt: /^(?:NPROP|PROPESS)$/, pl: /^(?:subst:|interp$)/, en: /^VB[DZ]$/ });

export function declaredLanguage(fileName: string, sentences: Sentence[]): string | undefined {
  const tags = sentences.slice(0, 200).flatMap(({ tokens }) => tokens.map((token) => token.tag));
  return (
    TREEBANK_NAME.exec(fileName.toLowerCase())?.[1] ??
    TELLING_TAGS.find(([, telling]) => tags.some((tag) => telling.test(tag)))?.[0]
  );
}

/** `hasRoomFor` hears of the sentences as they come. Those that it turns away are checked, and left out. */
export async function readCorpus(
  paths: string[],
  options: CorpusOptions = {},
  hasRoomFor: (sentences: Sentence[]) => boolean = () => true,
): Promise<Corpus> {
  const parts: CorpusPart[] = [];
  const check = await TagCheck.open(options);
  for await (const part of streamCorpus(paths, options, check))
    if (hasRoomFor(part.sentences) || parts.length === 0) parts.push(part);
  const [{ name, format, sentences: opening }] = parts;
  const sentences = parts.flatMap((part) => part.sentences);
  return {
    sentences,
    format,
    language: declaredLanguage(basename(name), opening),
    tagset: check.settle(),
    fileOf: (sentence) => parts.find((part) => part.sentences.includes(sentence))?.name ?? name,
  };
}
