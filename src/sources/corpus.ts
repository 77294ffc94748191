import { UsageError } from '../base/errors.ts';
import { type Control, startStage } from '../base/progress.ts';
import { valuesByInput } from '../io/by-input.ts';
import { displayName, type ReadOptions, STANDARD_INPUT } from '../io/open-bytes.ts';
import { mapInOrder } from '../jobs/in-order.ts';
import type { Runner } from '../jobs/job.ts';
import { sumOf } from '../jobs/ranges.ts';
import { DEFAULT_LANGUAGE, languageCode } from '../text/settings.ts';
import { addSkipped, type Chunk, type Part } from './chunk.ts';
import type { Reading } from './entry.ts';
import { type InputFile, listFiles } from './files.ts';
import { checkFormat, type InputOptions } from './input-options.ts';
import { checkNoOverlap } from './overlap.ts';
import { type Packed, pack } from './pack.ts';
import { decodeInParallel } from './parallel-bzip2.ts';
import { fileParts } from './parts.ts';
import {
  addTally,
  type CorpusSummary,
  checkYield,
  emptyTally,
  type InputSummary,
  type Tally,
} from './summary.ts';

interface Input {
  files: InputFile[];
  reading: Omit<Reading, 'decompression' | 'skip'>;
  summary: InputSummary;
}

/** A chunk, the end of an input, or a failure that must wait for the chunks before it. */
type Step =
  | { input: Input; packed: Packed; index: number }
  | { input: Input; isShared: boolean }
  | { failure: unknown };

async function* partsOf(
  input: Input,
  runner: Runner,
  skip: Reading['skip'],
  { onRead: advance, signal }: ReadOptions,
): AsyncGenerator<Part> {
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
    yield* fileParts(file, { ...input.reading, decompression, skip }, { onRead, signal });
    if (unreported > 0) advance?.(unreported);
  }
}

/** Text inputs of any format, read as ordered chunks that are the same for any threads and memory. */
export class Corpus {
  readonly files: InputFile[];
  #language: string | undefined;

  constructor(
    private readonly inputs: Input[],
    private readonly options: InputOptions,
  ) {
    this.files = inputs.flatMap(({ files }) => files);
    this.#language = options.lang === undefined ? options.runLanguage : languageCode(options.lang);
  }

  /** `--lang`, else the first that an input declares, else the default. Settled before the first chunk. */
  get language(): string {
    return this.#language ?? DEFAULT_LANGUAGE;
  }

  /** Hands each chunk to `work`, a few at a time, and yields the results in order. */
  async *read<Result extends Tally>(
    runner: Runner,
    control: Control,
    work: (chunk: Chunk, index: number) => Promise<Result>,
  ): AsyncGenerator<Result> {
    const { lang, wrapped = false, textField, skipErrors = false } = this.options;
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
        for await (const packed of pack(partsOf(input, runner, skip, watch))) {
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
      for await (const { piece } of partsOf(input, runner, () => signal?.throwIfAborted(), { signal })) {
        if (piece.language) return piece.language;
        break;
      }
    }
    return DEFAULT_LANGUAGE;
  }
}

/** Lists the files of each input (a file, a folder, a glob, or `-`) and reads none of them. */
export async function openCorpus(paths: string[], options: InputOptions = {}): Promise<Corpus> {
  if (paths.length === 0) throw new UsageError('name an input: a file, a folder, or - for standard input.');
  if (paths.indexOf(STANDARD_INPUT) !== paths.lastIndexOf(STANDARD_INPUT)) {
    throw new UsageError('standard input can be read only once. Give - once.');
  }
  const formats = valuesByInput('--from', options.from, paths).map((name) =>
    name === undefined ? name : checkFormat(name),
  );
  const encodings = valuesByInput('--encoding', options.encoding, paths);
  const { textField, skipErrors = false } = options;
  const inputs: Input[] = [];
  for (const [index, path] of paths.entries()) {
    const files = await listFiles(path, options.exclude);
    const summary = { input: displayName(path), ...emptyTally() };
    // Said now, not after hours spent on the inputs before it.
    if (files.every(({ size, isStream }) => size === 0 && !isStream)) checkYield(summary);
    inputs.push({
      files,
      summary,
      reading: { from: formats[index], encoding: encodings[index], textField, skipErrors },
    });
  }
  const corpus = new Corpus(inputs, options);
  checkNoOverlap(corpus.files);
  return corpus;
}
