import { composed } from '../../text/key.ts';
import type { CorpusPart } from '../read.ts';
import type { Sentence } from '../sentence.ts';
import { type Corrections, matchesOf } from './corrections.ts';
import { joinTokens, type SourceToken, tidied } from './joining.ts';
import { type MissingWordRule, missingWordRule } from './missing-words.ts';
import { splitSentences } from './splitting.ts';
import { isInTagset } from './tagset.ts';

export interface Place {
  file: string;
  line: number;
}

export interface RemovedSentence extends Place {
  rule: MissingWordRule | 'repeated';
  text: string;
}

/** A word or tag that may need a correction, and where it first occurs. */
export interface Suspect extends Place {
  text: string;
  count: number;
}

export interface RevisionReport {
  removed: RemovedSentence[];
  /** Words with a character that Portuguese does not use. */
  foreignWords: Suspect[];
  unknownTags: Suspect[];
  /** The wrong sides of the corrections that matched nothing. */
  unusedCorrections: string[];
}

const FOREIGN = /[^ -~áàâãéêíóôõúüçºª°§²³«»“”‘’–—…€£]/iu;
/** A longer run of a token-a-line file has lost its sentence marks. */
const MAX_MARKED_LENGTH = 400;

function note(suspects: Map<string, Suspect>, text: string, file: string, line: number): void {
  const suspect = suspects.get(text) ?? { text, count: 0, file, line };
  suspect.count++;
  suspects.set(text, suspect);
}

/** Revises a corpus in Mac-Morpho's original annotation, as section 2 of Fonseca and Rosa (2013) does. */
export class Reviser {
  readonly #corrections: Corrections;
  readonly #unused: Set<string>;
  readonly #seen = new Set<string>();
  readonly #removed: RemovedSentence[] = [];
  readonly #foreignWords = new Map<string, Suspect>();
  readonly #unknownTags = new Map<string, Suspect>();

  constructor(corrections: Corrections) {
    this.#corrections = corrections;
    this.#unused = new Set(corrections.keys());
  }

  /** The sentences that are kept. */
  revise({ name, format, sentences, isUnbroken }: CorpusPart): Sentence[] {
    const isByToken = format !== 'wordtag';
    return sentences.flatMap((sentence) => {
      const tokens = joinTokens(this.#mend(sentence, name, isByToken));
      const needsSplitting = isByToken && (isUnbroken || tokens.length > MAX_MARKED_LENGTH);
      const found = needsSplitting ? splitSentences(tokens) : [tokens];
      return found.filter((tokens) => this.#keeps(tokens, name)).map((tokens) => ({ tokens }));
    });
  }

  report(): RevisionReport {
    return {
      removed: this.#removed,
      foreignWords: [...this.#foreignWords.values()],
      unknownTags: [...this.#unknownTags.values()],
      unusedCorrections: [...this.#unused],
    };
  }

  #mend({ tokens, line = 1 }: Sentence, file: string, isByToken: boolean): SourceToken[] {
    return tokens.flatMap((original, index) => {
      const tidy = tidied(original, isByToken ? line + index : line);
      if (!tidy) return [];
      let token = tidy;
      for (const wrong of matchesOf(tidy, this.#corrections)) {
        token = { ...token, ...this.#corrections.get(wrong) };
        this.#unused.delete(wrong);
      }
      if (FOREIGN.test(composed(token.form))) note(this.#foreignWords, token.form, file, token.line);
      if (!isInTagset(token.tag)) note(this.#unknownTags, token.tag, file, token.line);
      return token;
    });
  }

  #keeps(tokens: SourceToken[], file: string): boolean {
    if (tokens.length === 0) return false;
    const text = tokens.map(({ form }) => form).join(' ');
    const rule = missingWordRule(tokens) ?? (this.#seen.has(text) ? 'repeated' : undefined);
    if (rule) this.#removed.push({ file, line: tokens[0].line, rule, text });
    else this.#seen.add(text);
    return !rule;
  }
}
