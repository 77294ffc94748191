import { holdsPeriod } from './abbreviations.ts';
import { INVISIBLE, keyOf } from './key.ts';
import { rulesFor } from './languages/index.ts';
import type { LanguageRules } from './languages/rules.ts';
import type { TextSettings } from './settings.ts';
import { webTokensIn } from './token-kinds.ts';

export interface Token {
  /** As written. */
  text: string;
  /** Offsets into the original text, in UTF-16 units. */
  start: number;
  end: number;
  key: string;
}

/**
 * No token holds ASCII white space, and no rule looks across it. The counter relies on that: it tokenises
 * each distinct stretch between spaces once, and remembers the result.
 */
export type Tokenizer = (text: string) => Token[];

const LETTERS = '\\p{L}\\p{N}\\p{M}';
const HAS_JOINER = /[-\u2010\u2011'’]/;
const CAPITAL = /^\p{Lu}$/u;
const BETWEEN_SPACES = /[^\0- ]+/g;

function tokenPattern({ hyphenJoins, abbreviationsKeepPeriod }: LanguageRules): RegExp {
  const joiner = `['’_${hyphenJoins ? '\\-\\u2010\\u2011' : ''}](?=[${LETTERS}])`;
  const insideNumber = '(?<=\\d)[.,:/](?=\\d)|\\.(?=[ºª])';
  const lastLetter = `[A-Za-z](?![${LETTERS}])`;
  const alternatives = [
    // Most words are told at once, without Unicode's large classes.
    '[A-Za-zÀ-ÖØ-öø-ž]+(?=[,.]?(?![^\\0- ]))',
    ...(abbreviationsKeepPeriod ? [`(?:\\p{L}\\.){2,}(?:${lastLetter})?`, `[A-Za-z]\\.${lastLetter}`] : []),
    '(?:[A-Z][A-Za-z]{0,2}|r|us)\\$',
    `[${LETTERS}][${LETTERS}${INVISIBLE}]*(?:(?:${joiner}|${insideNumber})[${LETTERS}${INVISIBLE}]+)*`,
    "[.…]{2,}|-{2,}|``|''",
    `[^\\s\\p{Cc}${INVISIBLE}]\\p{M}*`,
  ];
  return new RegExp(alternatives.join('|'), 'gu');
}

export function createTokenizer(settings: TextSettings, rules = rulesFor(settings.language)): Tokenizer {
  const pattern = settings.tokenized ? BETWEEN_SPACES : tokenPattern(rules);
  const takesPeriod = (word: string): boolean =>
    rules.abbreviationsKeepPeriod &&
    (CAPITAL.test(word) || holdsPeriod(rules.abbreviations.get(keyOf(word, settings))));

  return (text) => {
    const tokens: Token[] = [];
    const add = (written: string, start: number): void => {
      const key = keyOf(written, settings);
      if (key) tokens.push({ text: written, start, end: start + written.length, key });
    };
    const endOfWebToken = webTokensIn(text);
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const word = match[0];
      const end = pattern.lastIndex;
      const webEnd = settings.tokenized ? undefined : endOfWebToken(match.index);
      if (settings.tokenized) {
        add(word, match.index);
      } else if (webEnd) {
        pattern.lastIndex = webEnd;
        add(text.slice(match.index, webEnd), match.index);
      } else if (text[end] === '.' && text[end + 1] !== '.' && takesPeriod(word)) {
        pattern.lastIndex++;
        add(`${word}.`, match.index);
      } else if (HAS_JOINER.test(word)) {
        let from = 0;
        for (const cut of [...rules.cliticCuts(word), word.length]) {
          add(word.slice(from, cut), match.index + from);
          from = cut;
        }
      } else {
        add(word, match.index);
      }
    }
    return tokens;
  };
}
