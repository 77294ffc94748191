import { type Sentence, writtenTokens } from '../annotated/sentence.ts';
import { Tally } from '../annotated/tally.ts';
import type { Abbreviations } from '../text/abbreviations.ts';
import { plainKey } from '../text/key.ts';
import { startsCapital } from '../text/letter-case.ts';

const SHORT_WORD = /^\p{L}[\p{L}.]{0,6}$/u;
const GOES_ON = /^[\p{L}\p{N},;:]/u;

/** The words whose period a corpus mostly finds within a sentence. It has too few to tell their kinds. */
export function listAbbreviations(sentences: Sentence[]): Abbreviations {
  const [uses, within, ending] = [new Tally(), new Tally(), new Tally()];
  for (const sentence of sentences) {
    const written = writtenTokens(sentence);
    // Transcripts of speech, in lower case, mark pauses with periods.
    if (!written.slice(0, 2).some(({ form }) => startsCapital(form))) continue;
    for (const [index, { form }] of written.entries()) {
      if (!SHORT_WORD.test(form) || form.endsWith('..')) continue;
      const isApart = !form.endsWith('.');
      const key = plainKey(isApart ? form : form.slice(0, -1));
      uses.add(key);
      if (isApart && written[index + 1]?.form !== '.') continue;
      const after = written[index + 1 + Number(isApart)];
      if (!after) ending.add(key);
      else if (GOES_ON.test(after.form)) within.add(key);
    }
  }
  return within
    .rankedBySpelling()
    .filter(([key, count]) => key.length > 1 && count > ending.of(key) && 2 * count > uses.of(key))
    .map(([key]) => [key, 'doubtful']);
}
