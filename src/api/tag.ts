import { realpath, rm } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { formatByExtension, writtenAs } from '../annotated/formats/names.ts';
import { withoutOtherLayers } from '../annotated/read.ts';
import { sumOf } from '../base/arrays.ts';
import { fileError, UsageError } from '../base/errors.ts';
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
import { type InputFormat, OUTPUT_FORMATS, type OutputFormat } from '../taggers/streaming/formats.ts';
import { inputBlocks } from '../taggers/streaming/input-blocks.ts';
import { createJoiner, type OutputSource } from '../taggers/streaming/joiner.ts';
import { type Doubt, leastSureOf } from '../taggers/streaming/least-sure.ts';
import { readTagger, readUserLists } from '../taggers/streaming/read-tagger.ts';
import { createFramer } from '../taggers/streaming/record-frames.ts';
import { remoteTaggers, type Taggers, withLocalTaggers } from '../taggers/streaming/sharing.ts';
import type { BlockTask } from '../taggers/streaming/tag-block.ts';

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

const readsRecords = ({ textField, lines }: Options<'tag'>): boolean => textField !== undefined || lines;

/** Undefined if the input is to decide. */
function outputFormatOf(options: Options<'tag'>): OutputFormat | undefined {
  const { to, output, textField, leastSure } = options;
  const writesRecords = readsRecords(options) && !leastSure;
  if (to === 'csv' && !writesRecords)
    throw new UsageError(
      "`to: 'csv'` writes whole records: it needs `textField` or `lines`, and takes no `leastSure`.",
    );
  const formats = OUTPUT_FORMATS.filter((format) => format !== 'csv' || writesRecords);
  return to ?? formatByExtension(output, formats) ?? (writesRecords && textField ? 'jsonl' : undefined);
}

function checkRecordOptions({ textField, idField, lines, tokenized }: Options<'tag'>): void {
  const given = Object.entries({ textField, lines, tokenized }).flatMap(([key, value]) =>
    value ? `\`${key}\`` : [],
  );
  if (given.length > 1)
    throw new UsageError(`${given.join(' and ')} read the input in different ways. Give one.`);
  if (idField !== undefined && textField === undefined)
    throw new UsageError('`idField` is for records. Name their text with `textField`.');
}

async function* tasksOf(
  inputs: Files[],
  tagger: Pipeline,
  options: Options<'tag'>,
  blockLength: number,
  allSkipped: Skipped,
): AsyncGenerator<BlockTask> {
  const { signal, wrapped, textField, idField, skipErrors, leastSure } = options;
  let { to } = options;
  const all = inputs.flat();
  const onRead = startStage(
    options,
    'tagging',
    'bytes',
    all.some((file) => file.isStream) ? undefined : sizeOf(all),
  );
  const frame = readsRecords(options) && !leastSure ? createFramer(to) : undefined;
  for (const files of inputs) {
    const skipped: Skipped = {};
    const skip = (reason: string): void => addSkipped(skipped, { [reason]: 1 });
    let hasText = false;
    for (const file of files) {
      // A file of another name is in an archive.
      const namesFile = (name: string): boolean => all.length > 1 || name !== displayName(file.path);
      const records = readsRecords(options) ? { idField, frame, namesFile } : undefined;
      for await (const block of inputBlocks(
        file,
        tagger,
        { wrapped, textField, skipErrors, skip, records, blockLength },
        { onRead, signal, readBytes: 16 * blockLength },
      )) {
        signal?.throwIfAborted();
        hasText = true;
        to ??= writtenAs(
          block.from === 'text' || block.from === 'tokens' ? 'wordtag' : block.from,
          options.output,
        );
        yield {
          ...block,
          to,
          namesFile: namesFile(block.name),
          writesRecords: frame !== undefined,
          leastSure,
        };
        // Lets in the answers of other threads, and signals.
        await setImmediate();
      }
    }
    // An empty input has an empty answer, but one that was all left out is a mistake.
    if (!hasText && Object.keys(skipped).length > 0)
      checkYield({ ...emptyTally(), input: displayName(files[0].input), skipped }, true);
    addSkipped(allSkipped, skipped);
  }
}

async function tagFiles(
  inputs: Files[],
  tagger: Pipeline,
  { ahead, blockLength, run }: Taggers,
  options: Options<'tag'>,
  write: (text: string) => unknown,
): Promise<TagSummary> {
  const summary = { language: tagger.language, sentences: 0, tokens: 0 };
  const skipped: Skipped = {};
  const joiner = createJoiner(options.to);
  let listed: (Doubt & { output: string; source: OutputSource })[] = [];
  // Each block is written as soon as those before it are, without waiting for more input.
  let written: Promise<unknown> = Promise.resolve();
  const tagAndWrite = (task: BlockTask): Promise<unknown> => {
    const { from, to, name, namesFile, spans, leastSure } = task;
    const source = { from, to, name, namesFile, hasDocuments: spans !== undefined };
    written = Promise.all([run(task), written]).then(([{ output, sentences, tokens, doubts = [] }]) => {
      if (leastSure)
        listed = leastSureOf([...listed, ...doubts.map((doubt) => ({ ...doubt, source }))], leastSure);
      summary.sentences += sentences;
      summary.tokens += tokens;
      return output && write(joiner.next(source, output));
    });
    return written;
  };
  if (options.to === 'json') await write('[');
  for await (const _ of mapInOrder(
    tasksOf(inputs, tagger, options, blockLength, skipped),
    ahead,
    tagAndWrite,
  ));
  options.signal?.throwIfAborted();
  const closing = listed.map(({ source, output }) => joiner.next(source, output)).join('') + joiner.end();
  if (closing) await write(closing);
  return Object.keys(skipped).length > 0 ? { ...summary, skipped } : summary;
}

/** Tags raw text, tokenised text or a tagged corpus anew, as a stream. */
export async function tag(options: Options<'tag'>): Promise<TagSummary> {
  const { output, cluster, signal } = options;
  checkRecordOptions(options);
  const to = outputFormatOf(options);
  const { threads: wanted, memory } = resolveResources(options);
  const threads = Math.min(wanted, Math.floor(memory / THREAD_MEMORY));
  const tagger = await readTagger(options.model, await readUserLists(options));
  const model = await realpath(options.model);
  const from = options.tokenized ? (options.from ?? 'tokens') : options.from;
  const inputs = (await listInputs<InputFormat>(options.inputs, { ...options, from })).map(
    withoutOtherLayers,
  );
  const files = inputs.flat();
  if (files.length === 0) throw fileError(options.inputs.join(', '), 'no files to tag. Check the path.');
  const lists = [options.abbreviations, options.overrides].filter((path) => path !== undefined);
  const tagWith = (taggers: Taggers): Promise<TagSummary> =>
    withOutput(output, [model, ...lists, ...files.map((file) => file.path)], (write) =>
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
