export interface Reading {
  lemma: string;
  tag: string;
}

/** What receives a tag: a word, a segment of one, or a punctuation mark. */
export interface TaggedToken {
  /** May be empty, as a few tokens of Mac-Morpho are. */
  form: string;
  tag: string;
  /** From a model of UPOS and FEATS: each of the two columns that its `tag` stands for. */
  upos?: string;
  feats?: string;
  lemma?: string;
  /** The candidates that its file lists, where there are several. */
  readings?: Reading[];
  /** The next token follows with no space. In a multiword token, the last word alone carries this. */
  noSpaceAfter?: boolean;
  /** Offsets into the text that was tagged, in UTF-16 units. The words of a multiword token share its span. */
  start?: number;
  end?: number;
  /** The same in code points, where they are written out. */
  codePointStart?: number;
  codePointEnd?: number;
  /** The probability that a tagger gave the tag. */
  confidence?: number;
}

/** One written word that stands for several tokens, as `do` does for `de` and `o`. */
export interface Multiword {
  form: string;
  /** Indexes of its first and last tokens. */
  first: number;
  last: number;
}

/** A name, or whatever else a corpus marks with tags such as `B-PER`. It has the offsets that its tokens have. */
export interface Entity extends Pick<TaggedToken, 'start' | 'end' | 'codePointStart' | 'codePointEnd'> {
  type: string;
  text: string;
  /** Indexes of its first and last tokens. */
  first: number;
  last: number;
}

export interface Sentence {
  tokens: TaggedToken[];
  /** In order; absent when there are none. */
  multiwords?: Multiword[];
  /** From a model of entities. */
  entities?: Entity[];
  startsParagraph?: boolean;
  /** The line of its file on which it starts. */
  line?: number;
  /** Its lines as read from CoNLL-U, so that writing it changes the tags and lemmas and nothing else. */
  conllu?: string[];
}

/** The CoNLL-U columns that can serve as the tag. `feats` takes UPOS with it: `NOUN|Gender=Fem|Number=Sing`. */
export const COLUMNS = ['upos', 'xpos', 'feats'] as const;
export type Column = (typeof COLUMNS)[number];

export type FeatureColumns = Required<Pick<TaggedToken, 'upos' | 'feats'>>;

/** The one name of a pair of UPOS and FEATS, by which taggers and files of one tag a word know it. */
export const tagOfColumns = ({ upos, feats }: FeatureColumns): string =>
  feats === '_' ? upos : `${upos}|${feats}`;

export function featureColumnsOf(tag: string): FeatureColumns {
  const bar = tag.indexOf('|');
  return bar < 0 ? { upos: tag, feats: '_' } : { upos: tag.slice(0, bar), feats: tag.slice(bar + 1) };
}

/** A stretch of the written text, and the tokens `first` to `last` that it stands for. */
export interface WrittenToken extends Multiword {
  noSpaceAfter: boolean;
}

export const formsOf = (sentence: Sentence): string[] => sentence.tokens.map((token) => token.form);

/** The sentence as it is written: each multiword token in place of its words. */
export function writtenTokens({ tokens, multiwords = [] }: Sentence): WrittenToken[] {
  const written: WrittenToken[] = [];
  let next = 0;
  for (let first = 0; first < tokens.length; first++) {
    const multiword = multiwords[next]?.first === first ? multiwords[next++] : undefined;
    const last = multiword?.last ?? first;
    const { form } = multiword ?? tokens[first];
    written.push({ form, first, last, noSpaceAfter: tokens[last].noSpaceAfter === true });
    first = last;
  }
  return written;
}

/** The running text that the spacing marks spell. */
export function textOf(sentence: Sentence): string {
  let text = '';
  for (const { form, noSpaceAfter } of writtenTokens(sentence)) text += noSpaceAfter ? form : `${form} `;
  return text.trimEnd();
}
