import type { Sentence } from '../annotated/sentence.ts';

/** 1 or 0 for each gold token. */
export type Marks = Uint8Array;

/** What a tagger had met before the test. */
export interface Knowledge {
  isKnown?: (form: string) => boolean;
  lacksReading?: (form: string, tag: string) => boolean;
}

/** The two kinds of unknown word, where they can be told. */
export interface Novelty {
  unknown?: Marks;
  unlisted?: Marks;
}

/** A part is null when it has no tokens, or when nothing tells which they are. */
export interface Accuracy {
  /** The share of gold tokens that are cut and tagged right: Acc_lower. */
  accuracy: number;
  /** The same among forms that training saw, and the rest. */
  known: number | null;
  unknown: number | null;
  /** The same among tokens whose gold reading the dictionary has, and the rest. */
  listed: number | null;
  unlisted: number | null;
}

export function countMarks(marks: Marks): number {
  let count = 0;
  for (let token = 0; token < marks.length; token++) count += marks[token];
  return count;
}

export function noveltyOf(gold: readonly Sentence[], { isKnown, lacksReading }: Knowledge): Novelty {
  const tokens = gold.flatMap((sentence) => sentence.tokens);
  return {
    unknown: isKnown && Uint8Array.from(tokens, ({ form }) => Number(!isKnown(form))),
    unlisted: lacksReading && Uint8Array.from(tokens, ({ form, tag }) => Number(lacksReading(form, tag))),
  };
}

/** The accuracy among the tokens that are not marked, and among those that are. */
function split(right: Marks, marks?: Marks): (number | null)[] {
  if (!marks) return [null, null];
  const [tokens, hits] = [new Float64Array(2), new Float64Array(2)];
  for (let token = 0; token < right.length; token++) {
    tokens[marks[token]]++;
    hits[marks[token]] += right[token];
  }
  return [0, 1].map((part) => (tokens[part] > 0 ? hits[part] / tokens[part] : null));
}

export function accuracyOf(right: Marks, novelty: Novelty): Accuracy {
  const [known, unknown] = split(right, novelty.unknown);
  const [listed, unlisted] = split(right, novelty.unlisted);
  return { accuracy: countMarks(right) / right.length, known, unknown, listed, unlisted };
}
