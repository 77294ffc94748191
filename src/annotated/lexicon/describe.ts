import { VALUE } from './automaton.ts';
import type { Lexicon } from './lexicon.ts';

export interface LexiconInfo {
  kind: 'lexicon';
  forms: number;
  /** Forms, each with a lemma and a tags column. In Polish, the readings that compiling adds are among them. */
  entries: number;
}

/** Counts the automaton's paths. A state lies after all that it leads to, so one pass does it. */
export function describeLexicon({ arrays: { labels, targets } }: Lexicon): LexiconInfo {
  const [forms, entries] = [new Float64Array(labels.length), new Float64Array(labels.length)];
  for (let edge = 1, state = 1; edge < labels.length; edge++) {
    const isValue = labels[edge] === VALUE;
    const next = targets[edge] >>> 1;
    // A state's values come first, and all belong to one form.
    forms[state] = isValue ? 1 : forms[state] + forms[next];
    entries[state] += isValue ? 1 : entries[next];
    if (targets[edge] & 1) state = edge + 1;
  }
  const start = targets[0] >>> 1;
  return { kind: 'lexicon', forms: forms[start], entries: entries[start] };
}
