import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { type CorpusOptions, readCorpus, streamCorpus } from '../annotated/read.ts';
import { runningText } from '../annotated/running-text.ts';
import { formsOf } from '../annotated/sentence.ts';
import { hasSpacing } from '../annotated/spacing.ts';
import { hasContainerSignature, PREAMBLE_BYTES } from '../io/container.ts';
import { inputError, UsageError } from '../io/errors.ts';
import { displayName } from '../io/open-bytes.ts';
import { scoreTagging, type TaggingScore } from '../scoring/tagging.ts';
import { readTagger } from '../taggers/tagging/read-tagger.ts';
import type { TextTagger } from '../taggers/text-tagger.ts';

export interface ScoreOptions extends CorpusOptions {
  /** The gold corpus, whose format `from` names. `column` defaults to the models'. */
  gold: string;
  /** Models, and files that any tagger wrote. */
  systems: string[];
  /** Have the models cut the gold's running text themselves. */
  plainText?: boolean;
  /** The corpus whose forms count as known. Default: each model's own, and for a file the first model's. */
  train?: string[];
}

export interface Scores {
  systems: ({ name: string } & TaggingScore)[];
}

async function modelAt(path: string): Promise<TextTagger | undefined> {
  // A pipe can be read only once, so it is taken for a tagged file.
  if (!(await stat(path).catch(() => undefined))?.isFile()) return undefined;
  const [head] = await createReadStream(path, { end: PREAMBLE_BYTES }).toArray();
  return head && hasContainerSignature(head) ? readTagger(path) : undefined;
}

async function formsIn(paths: string[], options: CorpusOptions): Promise<(form: string) => boolean> {
  const forms = new Set<string>();
  for await (const { sentences } of streamCorpus(paths, options)) {
    for (const { tokens } of sentences) for (const { form } of tokens) forms.add(form);
  }
  return (form) => forms.has(form);
}

/** Scores models and tagged files against a gold corpus. */
export async function score(options: ScoreOptions): Promise<Scores> {
  const { systems, plainText = false, train, from, encoding, signal } = options;
  const models = await Promise.all(systems.map(modelAt));
  const columns = new Set(models.flatMap((model) => model?.column ?? []));
  if (!options.column && columns.size > 1) {
    throw new UsageError(
      `these models fill different columns (${[...columns].join(', ')}). Score them apart.`,
    );
  }
  const reading = { column: options.column ?? [...columns][0], encoding, signal };
  const { sentences: gold } = await readCorpus([options.gold], { ...reading, from });
  if (plainText && !hasSpacing(gold)) {
    const problem =
      'no spacing marks (SpaceAfter=No), so its text cannot be rebuilt. Score it without --plain-text.';
    throw inputError(displayName(options.gold), undefined, problem);
  }
  const inTraining = train && (await formsIn(train, reading));
  const scores: Scores = { systems: [] };
  for (const [index, name] of systems.entries()) {
    signal?.throwIfAborted();
    const model = models[index];
    const tagged =
      model && (plainText ? model.tag(runningText(gold).text) : model.tagTokens(gold.map(formsOf)));
    const trained = model ?? models.find(Boolean);
    const isKnown = inTraining ?? trained?.isKnown.bind(trained);
    const system = tagged ?? (await readCorpus([name], reading)).sentences;
    scores.systems.push({
      name,
      ...scoreTagging(gold, system, { name: displayName(name), byText: plainText, isKnown }),
    });
  }
  return scores;
}
