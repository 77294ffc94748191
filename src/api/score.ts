import { readLexicon } from '../annotated/lexicon/read.ts';
import { type Corpus, type CorpusOptions, readCorpus } from '../annotated/read.ts';
import { runningText } from '../annotated/running-text.ts';
import { formsOf } from '../annotated/sentence.ts';
import { UsageError } from '../base/errors.ts';
import { containerKind } from '../io/container-file.ts';
import { displayName } from '../io/open-bytes.ts';
import { withOutput } from '../io/output.ts';
import type { Options } from '../options/index.ts';
import { type Knowledge, type Marks, noveltyOf } from '../scoring/accuracy.ts';
import { type Comparison, compareSystems } from '../scoring/comparison.ts';
import { type ErrorGroup, listErrors } from '../scoring/errors.ts';
import { renderErrors } from '../scoring/errors-page.ts';
import { checkSpacing, scoreTagging, type TaggingScore } from '../scoring/tagging.ts';
import type { Pipeline } from '../taggers/pipeline.ts';
import { readTagger } from '../taggers/streaming/read-tagger.ts';
import { prepare } from '../taggers/training/prepared-corpus.ts';

export interface Scores {
  systems: ({ name: string; errors?: ErrorGroup[] } & TaggingScore)[];
  /** Present for two systems or more. */
  comparison?: Comparison;
}

/** What the options say of all systems. */
async function givenKnowledge(
  gold: Corpus,
  options: Options<'score'>,
  reading: CorpusOptions,
): Promise<Knowledge> {
  const knowledge: Knowledge = {};
  if (options.train) {
    const forms = new Set((await readCorpus(options.train, reading)).sentences.flatMap(formsOf));
    knowledge.isKnown = (form) => forms.has(form);
  }
  if (options.lexicon !== undefined) {
    const lexicon = await readLexicon(options.lexicon, options);
    const { analyser } = prepare(gold.sentences, { tagset: gold.tagset, lexicon });
    knowledge.lacksReading = (form, tag) => analyser.lacksReading(form, tag);
  }
  return knowledge;
}

const knowledgeOf = (model?: Pipeline): Knowledge => ({
  isKnown: model?.isKnown.bind(model),
  lacksReading: model?.hasLexicon ? model.lacksReading.bind(model) : undefined,
});

async function scoreAll(options: Options<'score'>): Promise<Scores> {
  const { systems, plainText, from, tagset, encoding, signal } = options;
  const models = await Promise.all(
    systems.map((path) => (containerKind(path) ? readTagger(path) : undefined)),
  );
  const columns = new Set(models.flatMap((model) => model?.column ?? []));
  if (!options.column && columns.size > 1) {
    throw new UsageError(
      `these models fill different columns (${[...columns].join(', ')}). Score them apart.`,
    );
  }
  const reading = { column: options.column ?? [...columns][0], tagset, encoding, signal };
  const corpus = await readCorpus([options.gold], { ...reading, from });
  const gold = corpus.sentences;
  if (plainText) checkSpacing(gold, displayName(options.gold));
  const given = await givenKnowledge(corpus, options, reading);
  const scores: Scores = { systems: [] };
  const rights: Marks[] = [];
  for (const [index, name] of systems.entries()) {
    signal?.throwIfAborted();
    const model = models[index];
    const tagged =
      model &&
      (plainText ? [...model.sentences(runningText(gold).text)] : model.tagTokens(gold.map(formsOf)));
    const scored = scoreTagging(gold, tagged ?? (await readCorpus([name], reading)).sentences, {
      name: displayName(name),
      byText: plainText,
      hasFeatures: corpus.tagset.definition.syntax === 'features',
      novelty: noveltyOf(gold, { ...knowledgeOf(model ?? models.find(Boolean)), ...given }),
    });
    scores.systems.push({
      name,
      ...scored.score,
      ...(options.errors && { errors: listErrors(gold, scored) }),
    });
    rights.push(scored.right);
  }
  const sentenceLengths = gold.map(({ tokens }) => tokens.length);
  return systems.length > 1 ? { ...scores, comparison: compareSystems(rights, sentenceLengths) } : scores;
}

/** Scores models and tagged files against a gold corpus. */
export async function score(options: Options<'score'>): Promise<Scores> {
  const { gold, systems, html, train = [], lexicon = [] } = options;
  if (html === undefined) return scoreAll(options);
  if (html === '-') throw new UsageError('`html` takes the name of a file.');
  return withOutput<string, Scores>(html, [gold, systems, train, lexicon].flat(), async (write) => {
    const scores = await scoreAll({ ...options, errors: true });
    await write(renderErrors(displayName(gold), scores.systems));
    return scores;
  });
}
