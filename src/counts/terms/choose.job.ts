import { readContainer } from '../../io/container-file.ts';
import { defineJob } from '../../jobs/job.ts';
import type { Range } from '../../jobs/ranges.ts';
import { CANDIDATES_FORMAT, LONGEST_PHRASE, TAIL } from './candidates.ts';
import { type Forms, KIND, readForms } from './forms.ts';
import { SequenceTable } from './sequence-table.ts';

interface Args extends Range {
  surveys: string[];
  forms: string;
  words: number;
  tokens: number;
  minCount: number;
}

/** The least normalised PMI of a phrase's first and last words. Capitals are evidence, and a connector weakens it. */
const LEAST_ASSOCIATION = { name: 0.25, joinedName: 0.4, collocation: 0.5 };
/** Rare words meet by chance, so a collocation needs this many times `minCount`. */
const COLLOCATION_COUNTS = 2;

function readTails(survey: string, { start, end }: Range): (first: number) => Uint32Array {
  return readContainer(survey, CANDIDATES_FORMAT, (file) => {
    const starts = file
      .array('starts', 'f64', start, end + 1)
      .map((at) => at / Uint32Array.BYTES_PER_ELEMENT);
    const tails = file.array('tails', 'u32', starts[0], starts[end - start]);
    return (first) =>
      tails.subarray(starts[first - start] - starts[0], starts[first - start + 1] - starts[0]);
  });
}

function isPhrase(
  ids: number[],
  count: number,
  { kinds, frequencies }: Forms,
  { tokens, minCount }: Args,
): boolean {
  const [first, last] = [ids[0], ids[ids.length - 1]];
  const association =
    Math.log((count * tokens) / (frequencies[first] * frequencies[last])) / Math.log(tokens / count);
  if (kinds[first] < KIND.capital)
    return count >= COLLOCATION_COUNTS * minCount && association >= LEAST_ASSOCIATION.collocation;
  return (
    association >= LEAST_ASSOCIATION[ids.every((id) => kinds[id] >= KIND.capital) ? 'name' : 'joinedName']
  );
}

/** Counts the candidates of a range of first ids, one id at a time. Returns each phrase as its count, length and ids. */
export default defineJob('counts/terms/choose', (args: Args) => {
  const forms = readForms(args.forms);
  const breakId = args.words + 1;
  // The candidates of one very frequent word may exceed the memory over all batches, but never in one.
  const held = args.end - args.start > 1 ? args.surveys.map((survey) => readTails(survey, args)) : [];
  const table = new SequenceTable();
  const phrases: number[] = [];
  for (let first = args.start; first < args.end; first++) {
    table.clear();
    for (const [index, survey] of args.surveys.entries()) {
      const tails = (held[index] ?? readTails(survey, args))(first);
      for (let at = 0; at < tails.length; at += TAIL)
        table.add(first, tails[at], tails[at + 1], tails[at + 2]);
    }
    for (let entry = 0; entry < table.size; entry++) {
      const count = table.counts[entry];
      if (count < args.minCount) continue;
      const ids = [...table.ids.subarray(entry * LONGEST_PHRASE, (entry + 1) * LONGEST_PHRASE)].filter(
        (id) => id !== breakId,
      );
      if (isPhrase(ids, count, forms, args)) phrases.push(count, ids.length, ...ids);
    }
  }
  return Float64Array.from(phrases);
});
