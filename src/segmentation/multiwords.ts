import { type Multiword, type Sentence, writtenTokens } from '../annotated/sentence.ts';
import { Tally } from '../annotated/tally.ts';
import { plainKey } from '../text/key.ts';
import { contractionsByWords, type LanguageRules } from '../text/languages/rules.ts';
import { casedLike, startsCapital } from '../text/letter-case.ts';

/** A word is listed when the corpus splits it twice or more, and at least this often. */
const MIN_SPLIT_SHARE = 0.1;

/** Where a corpus writes `de` `o` for `do` and does not say so, the same sentences with that said. */
export function withGuessedMultiwords(sentences: Sentence[], rules: LanguageRules): Sentence[] {
  if (rules.contractions.size === 0 || sentences.some((sentence) => sentence.multiwords)) return sentences;
  const byWords = contractionsByWords(rules);
  const prepositions = new Set([...rules.contractions.values()].map(([first]) => first));
  let surplus = 0;
  const guessed = sentences.map((sentence) => {
    const multiwords: Multiword[] = [];
    const { tokens } = sentence;
    for (let first = 0; first < tokens.length; first++) {
      const word = tokens[first].form.toLowerCase();
      if (rules.contractions.has(word)) surplus--;
      const form = prepositions.has(word) && byWords.get(`${word} ${tokens[first + 1]?.form.toLowerCase()}`);
      if (form) multiwords.push({ form: casedLike(tokens[first].form, form), first, last: ++first });
    }
    surplus += multiwords.length;
    return { ...sentence, multiwords };
  });
  return surplus > 0 ? guessed : sentences;
}

/** The written words that a corpus splits, each with its usual words. Clitics are left to the language's rules. */
export function listMultiwords(sentences: Sentence[], rules: LanguageRules): string[][] {
  const splits = new Tally();
  const uses = new Tally();
  for (const sentence of sentences) {
    for (const { form, first, last } of writtenTokens(sentence)) {
      const key = plainKey(form);
      // A name, such as `Pro Teste`, says nothing of the word.
      if (last > first || !startsCapital(form)) uses.add(key);
      if (last === first || rules.cliticCuts(form).length > 0) continue;
      const words = sentence.tokens.slice(first, last + 1).map((token) => token.form.toLowerCase());
      splits.add([key, ...words].join('\t'));
    }
  }
  const listed = new Map<string, string[]>();
  for (const [entry, count] of splits.ranked()) {
    const [key, ...words] = entry.split('\t');
    const isAttested = count > 1 || rules.contractions.has(key);
    if (isAttested && count >= MIN_SPLIT_SHARE * uses.of(key) && !listed.has(key)) listed.set(key, words);
  }
  // A corpus that splits some contractions would split those that it happens to lack.
  if ([...listed.keys()].some((key) => rules.contractions.has(key))) {
    for (const [key, words] of rules.contractions) if (uses.of(key) === 0) listed.set(key, [...words]);
  }
  return [...listed].map(([key, words]) => [key, ...words]);
}
