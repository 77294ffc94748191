import { sumOf } from '../base/arrays.ts';
import { type Control, startStage } from '../base/progress.ts';
import { asBuffer } from '../io/bytes.ts';
import { displayName, type ReadOptions } from '../io/open-bytes.ts';
import { mapInOrder } from '../jobs/in-order.ts';
import type { Runner } from '../jobs/job.ts';
import { DEFAULT_LANGUAGE } from '../text/settings.ts';
import { addSkipped, type Chunk, type LoosePiece } from './chunk.ts';
import { streamNamed } from './files.ts';
import { checkPath, GIVEN_TEXTS, type TextInputs } from './given-texts.ts';
import type { Format, InputOptions } from './input-options.ts';
import { type ListedFile, listInputs } from './inputs.ts';
import { checkNoOverlap } from './overlap.ts';
import { parseChunk } from './parse-chunk.ts';
import { decodeInParallel, filePieces, type Packed, pack } from './pieces.ts';
import type { Reading } from './stored-file.ts';
import {
  addTally,
  type CorpusSummary,
  checkYield,
  emptyTally,
  type InputSummary,
  type Tally,
} from './summary.ts';

const OPENING_BYTES = 2 ** 13;

interface Input {
  files: ListedFile<Format>[];
  reading: Omit<Reading, 'decompression' | 'skip'>;
  summary: InputSummary;
}

/** A chunk, the end of an input, or a failure that must wait for the chunks before it. */
type Step =
  | { input: Input; packed: Packed; index: number }
  | { input: Input; isShared: boolean }
  | { failure: unknown };

async function* piecesOf(
  input: Input,
  runner: Runner,
  skip: Reading['skip'],
  { onRead: advance, signal }: ReadOptions,
): AsyncGenerator<LoosePiece> {
  const decompression: Reading['decompression'] = {
    decodeSegments: (segments) => decodeInParallel(runner, segments),
    onLostBlock: input.reading.skipErrors ? () => skip('corrupt bzip2 blocks') : undefined,
  };
  for (const file of input.files) {
    let unreported = file.size;
    const onRead = (bytes: number): void => {
      unreported -= bytes;
      advance?.(bytes);
    };
    yield* filePieces(file, { ...input.reading, decompression, skip }, { onRead, signal });
    if (unreported > 0) advance?.(unreported);
  }
}

/** The start of a file's text. A fault in it is left for the reading proper to name. */
async function openingOf(file: ListedFile<Format>, textField?: string): Promise<string> {
  const reading = { textField, skipErrors: true, decompression: {}, skip() {} };
  const settings = { ...reading, language: DEFAULT_LANGUAGE, isLanguageGiven: false };
  for await (const packed of pack(filePieces(file, reading, {}))) {
    const { text } = await parseChunk({ ...packed, ...settings });
    return asBuffer(text).toString('utf8', 0, OPENING_BYTES);
  }
  return '';
}

/** Text inputs of any format, read as ordered chunks that are the same for any threads and memory. */
export class Corpus {
  readonly files: ListedFile<Format>[];
  #language: string | undefined;

  constructor(
    private readonly inputs: Input[],
    private readonly options: InputOptions,
  ) {
    this.files = inputs.flatMap(({ files }) => files);
    this.#language = options.lang ?? options.runLanguage;
  }

  /** `lang`, else the first that an input declares, else the default. Settled before the first chunk. */
  get language(): string {
    return this.#language ?? DEFAULT_LANGUAGE;
  }

  /** Hands each chunk to `work`, a few at a time, and yields the results in order. */
  async *read<Result extends Tally>(
    runner: Runner,
    control: Control,
    work: (chunk: Chunk, index: number) => Promise<Result>,
  ): AsyncGenerator<Result> {
    const { lang, tokenized, textField, skipErrors = false } = this.options;
    const wrapped = this.options.wrapped ?? (tokenized ? false : undefined);
    const settings = { isLanguageGiven: lang !== undefined, wrapped, textField, skipErrors };
    const perform = async (step: Step): Promise<{ input: Input; result?: Result; isShared?: boolean }> => {
      if ('failure' in step) throw step.failure;
      if (!('packed' in step)) return step;
      const result = work({ ...step.packed, ...settings, language: this.language }, step.index);
      return { input: step.input, result: await result };
    };
    const steps = this.#steps(runner, control);
    for await (const { input, result, isShared } of mapInOrder(steps, 2 * runner.threads, perform)) {
      control.signal?.throwIfAborted();
      if (!result) {
        // What another shard took may be all the text there is.
        if (!isShared) checkYield(input.summary);
        continue;
      }
      addTally(input.summary, result);
      yield result;
    }
  }

  /** In bytes as stored; infinite with a stream. */
  get size(): number {
    return sumOf(this.files, ({ isStream, size }) => (isStream ? Infinity : size));
  }

  summary(): CorpusSummary {
    const inputs = this.inputs.map(({ summary }) => summary);
    const total = emptyTally();
    for (const input of inputs) addTally(total, input);
    return { language: this.language, ...total, inputs };
  }

  async *#steps(runner: Runner, control: Control): AsyncGenerator<Step> {
    const isSized = !this.files.some(({ isStream }) => isStream);
    const total = isSized ? sumOf(this.files, ({ size }) => size) : undefined;
    const { shard = { index: 1, count: 1 } } = this.options;
    let index = 0;
    try {
      const watch = { onRead: startStage(control, 'reading', 'bytes', total), signal: control.signal };
      for (const input of this.inputs) {
        // Every shard meets the same files, so only the first counts those that are skipped.
        const skipped = shard.index === 1 ? input.summary.skipped : {};
        const skip = (reason: string): void => addSkipped(skipped, { [reason]: 1 });
        let isShared = false;
        for await (const packed of pack(piecesOf(input, runner, skip, watch))) {
          this.#language ??=
            packed.pieces.find(({ language }) => language)?.language ??
            (await this.#laterLanguage(runner, control));
          if (index % shard.count === shard.index - 1) yield { input, packed, index };
          else isShared = true;
          index++;
        }
        yield { input, isShared };
      }
    } catch (failure) {
      yield { failure };
    }
  }

  /** Looks at the start of the later inputs, so that their order does not decide the language. */
  async #laterLanguage(runner: Runner, { signal }: Control): Promise<string> {
    for (const input of this.inputs.slice(1)) {
      if (input.files.some(({ isStream }) => isStream)) continue;
      for await (const { piece } of piecesOf(input, runner, () => signal?.throwIfAborted(), { signal })) {
        if (piece.language) return piece.language;
        break;
      }
    }
    return DEFAULT_LANGUAGE;
  }
}

export async function filesOf(inputs: TextInputs, options: InputOptions): Promise<ListedFile<Format>[][]> {
  if (!Array.isArray(inputs)) return [[{ ...streamNamed(GIVEN_TEXTS), from: 'jsonl', texts: inputs }]];
  inputs.forEach(checkPath);
  return listInputs(inputs, options);
}

/** Lists the files of each input (a file, a folder, a glob, or `-`) and reads none of them through. */
export async function openCorpus(given: TextInputs, options: InputOptions = {}): Promise<Corpus> {
  const { textField, skipErrors = false } = options;
  const reading = { textField, skipErrors };
  const inputs = (await filesOf(given, options)).map((files, index) => {
    const summary = {
      input: Array.isArray(given) ? displayName(given[index]) : GIVEN_TEXTS,
      ...emptyTally(),
    };
    // Said now, not after hours spent on the inputs before it.
    if (files.every(({ size, isStream }) => size === 0 && !isStream)) checkYield(summary);
    return { files, summary, reading };
  });
  const corpus = new Corpus(inputs, options);
  await checkNoOverlap(corpus.files, (file) => openingOf(file, textField));
  return corpus;
}
