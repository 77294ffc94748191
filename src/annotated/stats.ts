import { type CorpusOptions, streamCorpus } from './read.ts';
import { Tally } from './tally.ts';

export interface Counts {
  sentences: number;
  tokens: number;
  /** Distinct forms, case included. */
  forms: number;
  /** Tokens by tag. */
  tags: Record<string, number>;
}

/** The totals, and each input apart. */
export interface CorpusStats extends Counts {
  inputs: ({ name: string } & Counts)[];
}

const newCounter = () => ({ sentences: 0, tokens: 0, forms: new Set<string>(), tags: new Tally() });

function countsOf({ sentences, tokens, forms, tags }: ReturnType<typeof newCounter>): Counts {
  const byName = tags.ranked().sort(([a], [b]) => (a < b ? -1 : 1));
  return { sentences, tokens, forms: forms.size, tags: Object.fromEntries(byName) };
}

export async function describeCorpora(paths: string[], options: CorpusOptions): Promise<CorpusStats> {
  const total = newCounter();
  const inputs: CorpusStats['inputs'] = [];
  for (const name of paths) {
    const own = paths.length > 1 ? newCounter() : total;
    for await (const { sentences } of streamCorpus([name], options)) {
      for (const counter of new Set([own, total])) {
        counter.sentences += sentences.length;
        for (const { tokens } of sentences) {
          counter.tokens += tokens.length;
          for (const { form, tag } of tokens) {
            counter.forms.add(form);
            counter.tags.add(tag);
          }
        }
      }
    }
    inputs.push({ name, ...countsOf(own) });
  }
  return { ...countsOf(total), inputs };
}
