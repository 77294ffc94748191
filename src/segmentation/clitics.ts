import type { Multiword, Sentence } from '../annotated/sentence.ts';
import { plainKey } from '../text/key.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import type { CliticHyphen, CliticStyle } from './conventions.ts';

/** A written token. The tagger sees its `words` where it has several, else its `spelling`. */
export interface SpeltToken {
  text: string;
  spelling: string;
  words?: string[];
}

const FINAL_HYPHEN = /[-\u2010\u2011]$/;

function placeHyphens(words: string[], hyphens: string[], place: CliticHyphen): string[] {
  if (place === 'host')
    return words.map((word, index) => word + (index < words.length - 1 ? hyphens[index] : ''));
  if (place === 'clitic') return words.map((word, index) => (hyphens[index - 1] ?? '') + word);
  if (place === 'dropped') return words;
  return words.flatMap((word, index) => (hyphens[index - 1] ? [hyphens[index - 1], word] : word));
}

/** A word's written tokens in a corpus's style. Their texts spell the word. */
export function cutClitics(word: string, style: CliticStyle, rules: LanguageRules): SpeltToken[] {
  const cuts = style.hyphen === 'uncut' ? [] : rules.cliticCuts(word);
  if (cuts.length === 0) return [{ text: word, spelling: word }];
  const parts = [0, ...cuts].map((start, index) => word.slice(start, cuts[index]));
  const bare = parts.map((part) => part.replace(FINAL_HYPHEN, ''));
  const hyphens = parts.map((part, index) => part.slice(bare[index].length));
  const free = rules.freeWords(bare);
  // A pronoun inside its verb leaves no way to cut the text into the words.
  const isInside = free.length < bare.length;
  const texts = placeHyphens(bare, hyphens, style.hyphen);
  const words = style.freeSpelling || isInside ? placeHyphens(free, hyphens, style.hyphen) : texts;
  if (style.multiword || isInside || texts.join('') !== word) return [{ text: word, spelling: word, words }];
  return texts.map((text, index) => ({ text, spelling: words[index] }));
}

/** How the corpus treats the clitic at `index`, if one is there. */
function hyphenAt(sentence: Sentence, index: number, inMultiword: boolean, rules: LanguageRules) {
  const [{ form: before, noSpaceAfter }, { form }] = [sentence.tokens[index - 1], sentence.tokens[index]];
  const clitic = plainKey(form);
  if (!rules.clitics.has(clitic)) return rules.cliticCuts(form).length > 0 ? 'uncut' : undefined;
  // Without spacing marks, `- o` is more likely a dash and an article.
  if (before === '-') return noSpaceAfter || !rules.linkingWords.has(clitic) ? 'apart' : undefined;
  if (form[0] === '-') return 'clitic';
  if (/\p{L}-$/u.test(before)) return 'host';
  const host = plainKey(before);
  const isBound = rules.freeWords([host, clitic])[0] !== host || rules.cliticCuts(before + form).length > 0;
  return inMultiword || isBound ? 'dropped' : undefined;
}

export function learnCliticStyle(sentences: Sentence[], rules: LanguageRules): CliticStyle {
  const votes: Record<CliticHyphen, number> = { host: 0, clitic: 0, apart: 0, dropped: 0, uncut: 0 };
  let multiword = 0;
  let freeSpelling = 0;
  for (const sentence of sentences) {
    const within: Multiword[] = [];
    for (const whole of sentence.multiwords ?? [])
      for (let index = whole.first + 1; index <= whole.last; index++) within[index] = whole;
    for (let index = 1; index < sentence.tokens.length; index++) {
      const around: Multiword | undefined = within[index];
      if (around && rules.cliticCuts(around.form).length === 0) continue;
      const hyphen = hyphenAt(sentence, index, around !== undefined, rules);
      if (!hyphen) continue;
      votes[hyphen]++;
      multiword += around ? 1 : -1;
      if (hyphen === 'uncut') continue;
      const verb = plainKey(sentence.tokens[index - (hyphen === 'apart' ? 2 : 1)]?.form ?? '');
      const clitic = plainKey(sentence.tokens[index].form);
      if (rules.freeWords([verb, clitic])[0] !== verb) freeSpelling--;
      else if (rules.cliticCuts(`${verb}-${clitic}`).length === 0) freeSpelling++;
    }
  }
  const [[hyphen]] = Object.entries(votes).sort(([, a], [, b]) => b - a);
  return { hyphen: hyphen as CliticHyphen, multiword: multiword > 0, freeSpelling: freeSpelling > 0 };
}
