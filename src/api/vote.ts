import { respellEntities, schemeOf, tagsIn } from '../annotated/entities.ts';
import { formatByExtension, WRITTEN_FORMATS, writtenAs } from '../annotated/formats/names.ts';
import { type Corpus, readCorpus } from '../annotated/read.ts';
import type { Sentence } from '../annotated/sentence.ts';
import { UsageError } from '../base/errors.ts';
import { displayName } from '../io/open-bytes.ts';
import { withOutput } from '../io/output.ts';
import type { Options } from '../options/index.ts';
import { mergeTaggings } from '../taggers/methods/ensemble/merge.ts';
import type { VotingStrategy } from '../taggers/methods/names.ts';
import { type CorpusSize, pathsOf, sizeOf, writeCorpus } from './corpus.ts';

export interface VoteSummary extends CorpusSize {
  strategy: VotingStrategy;
}

function weightsOf({ inputs, weights }: Options<'vote'>, strategy: VotingStrategy): number[] {
  if (strategy === 'simple') {
    if (weights) throw new UsageError('a simple vote takes no `weights`. Leave out one or the other.');
    return inputs.map(() => 1);
  }
  if (weights?.length === inputs.length) return weights;
  throw new UsageError(
    `a weighted vote needs \`weights\`: ${inputs.length} numbers above 0, such as each tagger's accuracy on other text, which score gives.`,
  );
}

/** A vote token by token may put an `I-` after an `O`. The first voter's scheme holds. */
function mendEntities(voted: Sentence[], voters: Corpus[]): void {
  const tags = new Set(voters.flatMap(({ sentences }) => sentences.flatMap(({ tokens }) => tagsIn(tokens))));
  const scheme = schemeOf([...tags], voters[0].sentences);
  if (scheme) respellEntities(voted, scheme);
}

/** Combines the files that several taggers wrote for one text, however each of them cut it. */
export async function vote(options: Options<'vote'>): Promise<VoteSummary> {
  const { inputs, output, column, weights: given } = options;
  const strategy = options.strategy ?? (given ? 'weighted' : 'simple');
  if (inputs.length < 2) throw new UsageError('give at least two tagged files to vote among.');
  const weights = weightsOf(options, strategy);
  return withOutput(output, await pathsOf(inputs), async (write) => {
    const voters: (Corpus & { name: string })[] = [];
    for (const path of inputs)
      voters.push({ name: displayName(path), ...(await readCorpus([path], options)) });
    const sentences = mergeTaggings(voters, weights);
    mendEntities(sentences, voters);
    const to =
      options.to ?? formatByExtension(output, WRITTEN_FORMATS) ?? writtenAs(voters[0].format, output);
    await writeCorpus(sentences, to, column, write);
    return { strategy, ...sizeOf(sentences) };
  });
}
