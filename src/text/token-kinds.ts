// Tokens of the web, which most tagged corpora lack. The tokeniser keeps them whole, and taggers know them by kind.

const WORD = '\\p{L}\\p{N}\\p{M}_';
const WORD_START = `(?<![${WORD}])`;
const WORD_END = `(?![${WORD}])`;

/** For lower-case text and for capitals. A capitalised `.Com` opens a sentence. */
const inBothCases = (pattern: string): string => `(?:${pattern}|${pattern.toUpperCase()})`;

const IN_PATH = '[^\\0- \\s<>"«»“”]';
/** It leaves out the sentence's punctuation, but keeps a bracket that it opened: `/wiki/Rio_(cidade)`. */
const PATH = `${IN_PATH}{0,2000}[${WORD}/=](?:(?<=/[^\\0- /]{0,200}\\([^\\0- ()/]{1,100})\\))?`;
const SCHEME = `(?:${inBothCases('https?|ftp')}|Https?):/`;
const WWW = '(?:[Ww]ww|WWW)\\.';
const LABEL = '[\\p{L}\\d][\\p{L}\\p{M}\\d\\-]{0,62}';
const GENERIC_DOMAIN = inBothCases('com|org|net|gov|edu|info|biz');
const SHORT_DOMAIN = inBothCases('br|pt|pl|eu|io|uk|de|fr|es|it|ru|cz|ch|nl|mz|us|co|tv|fm|app|dev');
/** After one letter or a number, a short one is the end of an abbreviation, or another word. */
const TOP_DOMAIN = `(?:${GENERIC_DOMAIN}|(?<=(?:\\p{L}[\\p{L}\\p{M}\\d\\-]\\d{0,9}|\\d\\p{L})\\.)${SHORT_DOMAIN})`;
const HOST = `(?:${LABEL}\\.){1,6}`;

const PATTERNS = {
  address: [
    `(?:${SCHEME}/|${WWW})${PATH}`,
    `[\\p{L}\\d_][${WORD}.+\\-]{0,63}@[\\w\\-]{1,63}(?:\\.[\\w\\-]{1,63})+`,
    `${HOST}${TOP_DOMAIN}${WORD_END}(?!\\.[a-z]{2})(?:/(?:${PATH})?)?`,
    // Any other domain shows by its path: `bit.ly/3xYz`.
    `${HOST}(?<=\\p{L}\\.)[a-z]{2,3}/(?=[\\w\\-]{3})${PATH}`,
  ],
  mention: [`${WORD_START}@[\\p{L}\\d_][${WORD}]{0,63}(?:[.@][a-z\\d_]{2}[a-z\\d_]{0,62}${WORD_END}){0,4}`],
  hashtag: [
    `${WORD_START}#[\\d_]{0,20}\\p{L}[${WORD}]{0,140}`,
    `${WORD_START}\\$[A-Za-z]{1,12}\\d{0,4}${WORD_END}`,
  ],
  emoticon: [
    `(?:[:;]['\\-]?(?:(?<!\\([^\\0- ()]{1,40})\\){1,30}|\\({1,30}(?![^\\0- .,!?])|D{1,30}|[Pp])|\\^_{0,9}\\^|-_{1,9}-)${WORD_END}`,
    // After a word, or before a mark, these are more often a formula or plain punctuation.
    `(?<![^\\0- ])(?:[:;=]['\\-]?(?:[()]{1,30}|[\\[\\]DPpOoSs/\\\\|*3])|[xX]D{1,30}|</?3{1,9}|[oO]_[oO]|\\\\o/)(?=[.,!?]{0,9}(?![^\\0- ]))`,
    '\\p{RI}{2}|[\\d#*]\\ufe0f?\\u20e3',
    '(?![©®™])\\p{ExtPict}(?:[\\p{M}\\p{EMod}\\u{e0020}-\\u{e007f}]|\\u200d\\p{ExtPict}){0,30}',
  ],
};

export type TokenKind = keyof typeof PATTERNS;
export const TOKEN_KINDS = Object.keys(PATTERNS) as TokenKind[];

/** Every such token holds one of these. Most texts have none, and are spared the time to compile the patterns. */
const HINT = /\.[A-Za-z]{2}|[Ww]{2}\.|[@#$_\u203c-\u3299\ud83c-\ud83e]|[:;=<^\\][^\0- ]|[xX]D/;
const HINTS = new RegExp(HINT, 'g');
const WEB_TOKEN = new RegExp(Object.values(PATTERNS).flat().join('|'), 'uy');

/** Returns the function that is given rising offsets into a text, and says where such a token from there ends. */
export function webTokensIn(text: string): (start: number) => number | undefined {
  // The next hint, and the start of its stretch between spaces.
  let [from, hint] = [0, -1];
  return (start) => {
    if (hint < start) {
      HINTS.lastIndex = start;
      hint = HINTS.exec(text)?.index ?? text.length;
      from = hint;
      while (hint < text.length && from > start && text[from - 1] > ' ') from--;
    }
    if (start < from) return undefined;
    WEB_TOKEN.lastIndex = start;
    return WEB_TOKEN.test(text) ? WEB_TOKEN.lastIndex : undefined;
  };
}

/** A token that another tool cut may have lost its end, or kept a mark: `http://t.co…`, `@ana:`. */
const OPENINGS = { ...PATTERNS, address: [SCHEME, WWW, ...PATTERNS.address] };
const READY_CUT = new RegExp(TOKEN_KINDS.map((kind) => `^(${OPENINGS[kind].join('|')})`).join('|'), 'u');

export function kindOf(form: string): TokenKind | undefined {
  const match = HINT.test(form) ? READY_CUT.exec(form) : null;
  return match ? TOKEN_KINDS.find((_, place) => match[place + 1]) : undefined;
}
