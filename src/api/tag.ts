import { randomUUID } from 'node:crypto';
import { realpath, rm } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { formatByExtension, writtenAs } from '../annotated/formats/names.ts';
import { corpusFiles } from '../annotated/read.ts';
import { checkChoice } from '../base/choice.ts';
import { inputError } from '../base/errors.ts';
import { type Control, startStage } from '../base/progress.ts';
import { openWorkers, type WorkerOptions } from '../cluster/open-workers.ts';
import { type ByInput, valueFor } from '../io/by-input.ts';
import { type Output, withOutput } from '../io/output.ts';
import { mapInOrder } from '../jobs/in-order.ts';
import { sumOf } from '../jobs/ranges.ts';
import { MEGABYTE, resolveResources } from '../jobs/resources.ts';
import type { InputFile } from '../sources/files.ts';
import {
  INPUT_FORMATS,
  type InputFormat,
  OUTPUT_FORMATS,
  type OutputFormat,
} from '../taggers/tagging/formats.ts';
import { inputBlocks } from '../taggers/tagging/input-blocks.ts';
import { createJoiner } from '../taggers/tagging/joiner.ts';
import { readTagger } from '../taggers/tagging/read-tagger.ts';
import { remoteTaggers, type Taggers, withLocalTaggers } from '../taggers/tagging/sharing.ts';
import type { BlockTask } from '../taggers/tagging/tag-block.ts';
import type { TextTagger } from '../taggers/text-tagger.ts';

export interface TagOptions extends WorkerOptions, Control {
  model: string;
  /** Files, folders, globs, or `-` for standard input. */
  inputs: string[];
  output: Output<string>;
  /** Default: a tagged format if the input is in one, else `text`. */
  from?: InputFormat;
  /** Default: what the output's extension names, else the input's tagged format, else `wordtag`. */
  to?: OutputFormat;
  /** `ENCODING` for all inputs, `INPUT=ENCODING` for one. Default: UTF-8. */
  encoding?: ByInput;
}

export interface TagSummary {
  language: string;
  sentences: number;
  tokens: number;
}

/** What a thread takes with its model and caches. */
const THREAD_MEMORY = 256 * MEGABYTE;

const sizeOf = (files: InputFile[]): number => sumOf(files, ({ size }) => size);

async function* tasksOf(
  files: InputFile[],
  tagger: TextTagger,
  options: TagOptions,
): AsyncGenerator<BlockTask> {
  const { from } = options;
  let { to } = options;
  const onRead = startStage(
    options,
    'tagging',
    'bytes',
    files.some((file) => file.isStream) ? undefined : sizeOf(files),
  );
  for (const { path, input } of files) {
    const encoding = valueFor(options.encoding, path, input);
    for await (const block of inputBlocks(path, tagger, { from, encoding, onRead })) {
      options.signal?.throwIfAborted();
      to ??= writtenAs(
        block.from === 'text' || block.from === 'tokens' ? 'wordtag' : block.from,
        options.output,
      );
      yield { ...block, to, namesFile: files.length > 1 };
      // Lets in the answers of other threads, and signals.
      await setImmediate();
    }
  }
}

async function tagFiles(
  files: InputFile[],
  tagger: TextTagger,
  { ahead, run }: Taggers,
  options: TagOptions,
  write: (text: string) => unknown,
): Promise<TagSummary> {
  const summary = { language: tagger.language, sentences: 0, tokens: 0 };
  const joiner = createJoiner(options.to);
  // Each block is written as soon as those before it are, without waiting for more input.
  let written: Promise<unknown> = Promise.resolve();
  const tagAndWrite = (task: BlockTask): Promise<unknown> => {
    written = Promise.all([run(task), written]).then(([{ output, sentences, tokens }]) => {
      summary.sentences += sentences;
      summary.tokens += tokens;
      return output && write(joiner.next(task, output));
    });
    return written;
  };
  if (options.to === 'json') await write('[');
  for await (const _ of mapInOrder(tasksOf(files, tagger, options), ahead, tagAndWrite));
  options.signal?.throwIfAborted();
  const closing = joiner.end();
  if (closing) await write(closing);
  return summary;
}

/** Tags raw text, tokenised text or a tagged corpus anew, as a stream. */
export async function tag(options: TagOptions): Promise<TagSummary> {
  const { inputs, output, from, cluster, signal } = options;
  const to = options.to ?? formatByExtension(output, OUTPUT_FORMATS);
  if (from) checkChoice('--from', from, INPUT_FORMATS);
  if (to) checkChoice('--to', to, OUTPUT_FORMATS);
  const { threads: wanted, memory } = resolveResources(options);
  const threads = Math.min(wanted, Math.floor(memory / THREAD_MEMORY));
  const tagger = await readTagger(options.model);
  const model = await realpath(options.model);
  const files = await corpusFiles(inputs);
  if (files.length === 0) throw inputError(inputs.join(', '), undefined, 'no files to tag. Check the path.');
  const tagWith = (taggers: Taggers): Promise<TagSummary> =>
    withOutput(output, [model, ...files.map((file) => file.path)], (write) =>
      tagFiles(files, tagger, taggers, { ...options, to }, write),
    );
  if (cluster === undefined)
    return withLocalTaggers({ tagger, model, threads, size: sizeOf(files), signal }, tagWith);
  // A cluster's jobs pass through the shared folder, where the model must be too.
  const scratch = `${model}.${randomUUID().slice(0, 8)}.partial`;
  return openWorkers(options, scratch)
    .withRunner((runner) => tagWith(remoteTaggers(runner, model)))
    .finally(() => rm(scratch, { recursive: true, force: true }));
}
