// Reanalysis (Radziszewski 2013): a gold corpus with the readings that a tagger will be offered in its place.
import { runningText } from '../annotated/running-text.ts';
import type { Reading, Sentence, TaggedToken } from '../annotated/sentence.ts';
import { hasSpacing } from '../annotated/spacing.ts';
import { UNKNOWN_CLASS } from '../annotated/tagset/definition.ts';
import type { Analyser } from '../morphology/analyser.ts';
import { learnConventions } from './learn.ts';
import { Segmenter } from './segmenter.ts';

export interface Reanalysis {
  /** Tokens that their sentence's plain text is not cut into. They stay as they were. */
  resegmented: number;
  /** Tokens whose gold reading the dictionary lacks. They get the reading `ign` beside it. */
  unlisted: number;
}

/** The tokens of a sentence that come out of its text the same. */
function survivors(sentence: Sentence, segmenter: Segmenter): TaggedToken[] {
  const { text, placed } = runningText([sentence]);
  const cut = segmenter.segment(text, 0).sentences.flatMap(({ tokens }) => tokens);
  const ends = new Map(cut.map(({ start, end }) => [start, end]));
  return placed[0].flatMap(({ start, end, first, last }) =>
    ends.get(start) === end ? sentence.tokens.slice(first, last + 1) : [],
  );
}

/** Replaces the candidate readings of the sentences' tokens in place. */
export function reanalyse(sentences: Sentence[], analyser: Analyser, language: string): Reanalysis {
  const segmenter =
    hasSpacing(sentences) &&
    new Segmenter(learnConventions(sentences, language, analyser), language, analyser);
  const result = { resegmented: 0, unlisted: 0 };
  const listed = new Map<string, Reading[]>();
  for (const sentence of sentences) {
    const tokens = segmenter ? survivors(sentence, segmenter) : sentence.tokens;
    result.resegmented += sentence.tokens.length - tokens.length;
    for (const token of tokens) {
      const { form, tag } = token;
      if (analyser.lacksReading(form, tag)) {
        result.unlisted++;
        token.readings = [{ lemma: form, tag: UNKNOWN_CLASS }];
      } else {
        token.readings = listed.get(form) ?? analyser.dictionary?.readingsOf(form) ?? [];
        listed.set(form, token.readings);
        token.lemma ??= token.readings.find((reading) => reading.tag === tag)?.lemma;
      }
    }
  }
  return result;
}
