import {
  formatByExtension,
  WRITTEN_FORMATS,
  type WrittenFormatName,
  writtenAs,
} from '../annotated/formats/names.ts';
import { type Corpus, type CorpusOptions, readCorpus } from '../annotated/read.ts';
import { checkChoice } from '../base/choice.ts';
import { UsageError } from '../base/errors.ts';
import { displayName } from '../io/open-bytes.ts';
import { type Output, withOutput } from '../io/output.ts';
import { mergeTaggings } from '../taggers/methods/ensemble/merge.ts';
import { VOTING_STRATEGIES, type VotingStrategy } from '../taggers/methods/ensemble/method.ts';
import { type CorpusSize, pathsOf, sizeOf, writeCorpus } from './corpus.ts';

export interface VoteOptions extends CorpusOptions {
  /** One text as each of several taggers tagged it. Ties go to the earlier. */
  inputs: string[];
  output: Output<string>;
  /** Default: `weighted` if there are weights, else `simple`. */
  strategy?: VotingStrategy;
  /** One for each input, such as its tagger's accuracy on other text. */
  weights?: number[];
  /** Default: the format that the output's extension names, else the first input's. */
  to?: WrittenFormatName;
}

export interface VoteSummary extends CorpusSize {
  strategy: VotingStrategy;
}

function weightsOf({ inputs, weights }: VoteOptions, strategy: VotingStrategy): number[] {
  if (strategy === 'simple') {
    if (weights) throw new UsageError('a simple vote takes no --weights. Leave out one or the other.');
    return inputs.map(() => 1);
  }
  if (weights?.length === inputs.length && weights.every((weight) => weight > 0 && Number.isFinite(weight)))
    return weights;
  throw new UsageError(
    `a weighted vote needs --weights: ${inputs.length} numbers above 0, such as each tagger's accuracy on other text, which score gives.`,
  );
}

/** Combines the files that several taggers wrote for one text, however each of them cut it. */
export async function vote(options: VoteOptions): Promise<VoteSummary> {
  const { inputs, output, column, weights: given } = options;
  const usual = given ? 'weighted' : 'simple';
  const strategy = checkChoice('--strategy', options.strategy ?? usual, VOTING_STRATEGIES);
  if (inputs.length < 2) throw new UsageError('give at least two tagged files to vote among.');
  const weights = weightsOf(options, strategy);
  return withOutput(output, await pathsOf(inputs), async (write) => {
    const voters: (Corpus & { name: string })[] = [];
    for (const path of inputs)
      voters.push({ name: displayName(path), ...(await readCorpus([path], options)) });
    const sentences = mergeTaggings(voters, weights);
    const to =
      options.to ?? formatByExtension(output, WRITTEN_FORMATS) ?? writtenAs(voters[0].format, output);
    await writeCorpus(sentences, to, column, write);
    return { strategy, ...sizeOf(sentences) };
  });
}
