// Learns what a dictionary's tags mean in a corpus's tagset, from the words that both have.
import { CUT, type Lexicon } from '../annotated/lexicon/lexicon.ts';
import { cleanSpelling } from '../annotated/lexicon/spelling.ts';
import type { Sentence } from '../annotated/sentence.ts';
import { startsCapital } from '../text/letter-case.ts';
import { type Counts, totalOf } from './count-table.ts';

const ROUNDS = 4;
/** What a reading counts for when the corpus gives the word another lemma. */
const OTHER_LEMMA_WEIGHT = 0.02;
/** A description stands for the tags that have this share of its words. */
const MIN_SHARE = 0.08;
/** One that explains fewer words takes after the description that is most like it. */
const MIN_WORDS = 0.5;

/** A word of the corpus with one of its tags, and how well each of its descriptions fits before any learning. */
interface SharedWord {
  tag: number;
  readings: { description: number; weight: number }[];
}

function sharedWords(
  sentences: readonly Sentence[],
  numbers: ReadonlyMap<string, number>,
  lexicon: Lexicon,
): SharedWord[] {
  const words = new Map<string, SharedWord>();
  for (const { tokens } of sentences) {
    for (const { form, tag, lemma } of tokens) {
      const key = `${form}\t${tag}`;
      if (words.has(key)) continue;
      // A name may be spelt like any word.
      const entries = lexicon
        .lookUp(cleanSpelling(form))
        .filter(({ spelling }) => startsCapital(spelling) === startsCapital(form));
      const readings = entries.map((entry) => ({
        description: entry.description,
        weight: !lemma || lexicon.lemmaOf(entry) === lemma ? 1 : OTHER_LEMMA_WEIGHT,
      }));
      words.set(key, { tag: numbers.get(tag) as number, readings });
    }
  }
  return [...words.values()].filter(({ readings }) => readings.length > 0);
}

/** Expectation-maximisation: each word's tag is shared out among its descriptions as they explain it. */
function countTags(words: SharedWord[], descriptions: number): Counts[] {
  let chanceOf = (_description: number, _tag: number): number => 1;
  let counts: Counts[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const next = Array.from({ length: descriptions }, (): Counts => new Map());
    for (const { tag, readings } of words) {
      const chances = readings.map(({ description, weight }) => weight * chanceOf(description, tag));
      const total = chances.reduce((sum, chance) => sum + chance, 0);
      for (const [place, { description }] of readings.entries())
        next[description].set(tag, (next[description].get(tag) ?? 0) + chances[place] / total);
    }
    const totals = next.map(totalOf);
    chanceOf = (description, tag) => (next[description].get(tag) as number) / (totals[description] + 1);
    counts = next;
  }
  return counts;
}

/** For each description, the numbers of its tags. */
export function learnMapping(
  sentences: readonly Sentence[],
  numbers: ReadonlyMap<string, number>,
  lexicon: Lexicon,
): number[][] {
  const descriptions = [...lexicon.descriptions];
  const learned = countTags(sharedWords(sentences, numbers, lexicon), descriptions.length).map((counts) => {
    const total = totalOf(counts);
    return total < MIN_WORDS
      ? []
      : [...counts].flatMap(([tag, count]) => (count >= MIN_SHARE * total ? tag : []));
  });
  const parts = descriptions.map((description) => description.split(/[^\p{L}\p{N}]+/u));
  const known = [...learned.keys()].filter((description) => learned[description].length > 0);
  return learned.map((tags, description) => {
    if (descriptions[description].startsWith(CUT)) return [];
    if (tags.length > 0) return tags;
    const own = parts[description];
    let [best, most]: [number[], number] = [[], 0];
    for (const other of known) {
      if (parts[other][0] !== own[0]) continue;
      const likeness = parts[other].filter((part) => own.includes(part)).length ** 2 / parts[other].length;
      if (likeness > most) [best, most] = [learned[other], likeness];
    }
    return best;
  });
}
