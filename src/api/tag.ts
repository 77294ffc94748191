import { realpath, rm } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { formatByExtension, writtenAs } from '../annotated/formats/names.ts';
import { withoutOtherLayers } from '../annotated/read.ts';
import { sumOf } from '../base/arrays.ts';
import { fileError } from '../base/errors.ts';
import { startStage } from '../base/progress.ts';
import { openWorkers } from '../cluster/open-workers.ts';
import { displayName } from '../io/open-bytes.ts';
import { withOutput } from '../io/output.ts';
import { partialPath } from '../io/partial.ts';
import { mapInOrder } from '../jobs/in-order.ts';
import { MEGABYTE, resolveResources } from '../jobs/resources.ts';
import type { Options } from '../options/index.ts';
import { addSkipped, type Skipped } from '../sources/chunk.ts';
import { type ListedFile, listInputs } from '../sources/inputs.ts';
import { checkYield, emptyTally } from '../sources/summary.ts';
import type { Pipeline } from '../taggers/pipeline.ts';
import { type InputFormat, OUTPUT_FORMATS } from '../taggers/streaming/formats.ts';
import { inputBlocks } from '../taggers/streaming/input-blocks.ts';
import { createJoiner } from '../taggers/streaming/joiner.ts';
import { readTagger } from '../taggers/streaming/read-tagger.ts';
import { remoteTaggers, type Taggers, withLocalTaggers } from '../taggers/streaming/sharing.ts';
import type { BlockTask } from '../taggers/streaming/tag-block.ts';
import { readAbbreviationFile } from '../text/abbreviation-file.ts';

export interface TagSummary {
  language: string;
  sentences: number;
  tokens: number;
  /** How many files and documents were left out, by reason, if any were. */
  skipped?: Skipped;
}

type Files = ListedFile<InputFormat>[];

/** What a thread takes with its model and caches. */
const THREAD_MEMORY = 256 * MEGABYTE;

const sizeOf = (files: Files): number => sumOf(files, ({ size }) => size);

async function* tasksOf(
  inputs: Files[],
  tagger: Pipeline,
  options: Options<'tag'>,
  allSkipped: Skipped,
): AsyncGenerator<BlockTask> {
  const { signal, wrapped, textField, skipErrors } = options;
  let { to } = options;
  const all = inputs.flat();
  const onRead = startStage(
    options,
    'tagging',
    'bytes',
    all.some((file) => file.isStream) ? undefined : sizeOf(all),
  );
  for (const files of inputs) {
    const skipped: Skipped = {};
    const skip = (reason: string): void => addSkipped(skipped, { [reason]: 1 });
    let hasText = false;
    for (const file of files) {
      for await (const block of inputBlocks(
        file,
        tagger,
        { wrapped, textField, skipErrors, skip },
        { onRead, signal },
      )) {
        signal?.throwIfAborted();
        hasText = true;
        to ??= writtenAs(
          block.from === 'text' || block.from === 'tokens' ? 'wordtag' : block.from,
          options.output,
        );
        const isInArchive = block.name !== displayName(file.path);
        yield { ...block, to, namesFile: all.length > 1 || isInArchive };
        // Lets in the answers of other threads, and signals.
        await setImmediate();
      }
    }
    // An empty input has an empty answer, but one that was all left out is a mistake.
    if (!hasText && Object.keys(skipped).length > 0)
      checkYield({ ...emptyTally(), input: displayName(files[0].input), skipped });
    addSkipped(allSkipped, skipped);
  }
}

async function tagFiles(
  inputs: Files[],
  tagger: Pipeline,
  { ahead, run }: Taggers,
  options: Options<'tag'>,
  write: (text: string) => unknown,
): Promise<TagSummary> {
  const summary = { language: tagger.language, sentences: 0, tokens: 0 };
  const skipped: Skipped = {};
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
  for await (const _ of mapInOrder(tasksOf(inputs, tagger, options, skipped), ahead, tagAndWrite));
  options.signal?.throwIfAborted();
  const closing = joiner.end();
  if (closing) await write(closing);
  return Object.keys(skipped).length > 0 ? { ...summary, skipped } : summary;
}

/** Tags raw text, tokenised text or a tagged corpus anew, as a stream. */
export async function tag(options: Options<'tag'>): Promise<TagSummary> {
  const { output, cluster, signal } = options;
  const to = options.to ?? formatByExtension(output, OUTPUT_FORMATS);
  const { threads: wanted, memory } = resolveResources(options);
  const threads = Math.min(wanted, Math.floor(memory / THREAD_MEMORY));
  const tagger = await readTagger(options.model, await readAbbreviationFile(options.abbreviations));
  const model = await realpath(options.model);
  const from = options.tokenized ? (options.from ?? 'tokens') : options.from;
  const inputs = (await listInputs<InputFormat>(options.inputs, { ...options, from })).map(
    withoutOtherLayers,
  );
  const files = inputs.flat();
  if (files.length === 0) throw fileError(options.inputs.join(', '), 'no files to tag. Check the path.');
  const tagWith = (taggers: Taggers): Promise<TagSummary> =>
    withOutput(output, [model, ...files.map((file) => file.path)], (write) =>
      tagFiles(inputs, tagger, taggers, { ...options, to }, write),
    );
  if (cluster === undefined)
    return withLocalTaggers({ tagger, model, threads, size: sizeOf(files), signal }, tagWith);
  // A cluster's jobs pass through the shared folder, where the model must be too.
  const scratch = await partialPath(model);
  return openWorkers(options, scratch)
    .withRunner((runner) => tagWith(remoteTaggers(runner, model, tagger)))
    .finally(() => rm(scratch, { recursive: true, force: true }));
}
