import { UsageError } from '../base/errors.ts';
import { withOutput } from '../io/output.ts';
import type { Runner } from '../jobs/job.ts';
import { jobMemory, resolveResources } from '../jobs/resources.ts';
import { withThisThread } from '../jobs/this-thread.ts';
import { withThreads } from '../jobs/thread-runner.ts';
import type { Options } from '../options/index.ts';
import type { Chunk } from '../sources/chunk.ts';
import { type Corpus, openCorpus } from '../sources/corpus.ts';
import extractJob, { type ExtractArgs, type Extracted } from '../sources/extract.job.ts';
import { type CorpusSummary, emptyTally } from '../sources/summary.ts';

type Write = (bytes: Uint8Array) => unknown;

/** Below this size of input, starting workers takes longer than the work. */
const SMALL_INPUT_BYTES = 2 ** 20;
const MAX_CACHE_BYTES = 96 * 2 ** 20;

async function copyText(
  corpus: Corpus,
  runner: Runner,
  options: Options<'extract'> & Pick<ExtractArgs, 'to' | 'memory'>,
  write: Write,
): Promise<void> {
  const { to, memory, tokens, foldDigits, tokenized, limit } = options;
  const run = (chunk: Chunk, limit?: number): Promise<Extracted> => {
    const settings = { language: chunk.language, foldDigits, tokenized };
    return runner.run(extractJob, { chunk, settings, tokens, to, limit, memory }, [chunk.bytes.buffer]);
  };
  // Under a limit, a chunk must know how many documents the earlier ones gave.
  let remaining = Promise.resolve(limit ?? 0);
  const runInTurn = (chunk: Chunk): Promise<Extracted> => {
    const before = remaining;
    const result = before.then((left) =>
      left > 0 ? run(chunk, left) : { ...emptyTally(), bytes: new Uint8Array() },
    );
    remaining = result.then(
      async ({ documents }) => (await before) - documents,
      () => 0,
    );
    return result;
  };
  let written = 0;
  for await (const { bytes, documents } of corpus.read(runner, options, (chunk) =>
    limit ? runInTurn(chunk) : run(chunk),
  )) {
    await write(bytes);
    written += documents;
    if (written === limit) break;
  }
}

/** Writes the clean text of any inputs: a paragraph a line and a blank line after each document, or JSON Lines. */
export async function extract(options: Options<'extract'>): Promise<CorpusSummary> {
  const { output, signal } = options;
  const isNamedJsonLines = typeof output === 'string' && /\.(jsonl|ndjson)$/i.test(output);
  const to = options.to ?? (isNamedJsonLines ? 'jsonl' : 'text');
  if (typeof output === 'string' && /\.(gz|bz2|xz|zst|zip)$/i.test(output)) {
    throw new UsageError(
      `${output}: the output is not compressed. Leave out \`output\`, and pipe it to a compressor.`,
    );
  }
  const resources = resolveResources(options);
  const corpus = await openCorpus(options.inputs, options);
  const memory = Math.min(MAX_CACHE_BYTES, jobMemory(resources) / 2);
  const writeTo = (write: Write): Promise<void> => {
    const copy = (runner: Runner): Promise<void> =>
      copyText(corpus, runner, { ...options, to, memory }, write);
    return (corpus.size < SMALL_INPUT_BYTES ? withThisThread : withThreads)({ ...resources, signal }, copy);
  };
  await withOutput(
    output,
    corpus.files.map(({ path }) => path),
    writeTo,
  );
  return corpus.summary();
}
