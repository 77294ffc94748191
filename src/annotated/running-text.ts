import { type Sentence, type WrittenToken, writtenTokens } from './sentence.ts';

export interface PlacedToken extends WrittenToken {
  start: number;
  end: number;
}

export interface RunningText {
  /** With a blank line between paragraphs. */
  text: string;
  /** The written tokens of each sentence. */
  placed: PlacedToken[][];
}

/** Rebuilds a corpus's text from its spacing marks. */
export function runningText(sentences: Sentence[]): RunningText {
  let text = '';
  let gap = '';
  const placed = sentences.map((sentence) => {
    if (sentence.startsParagraph && text) gap = '\n\n';
    return writtenTokens(sentence).map(({ form, first, last, noSpaceAfter }) => {
      const start = text.length + gap.length;
      text += gap + form;
      gap = noSpaceAfter ? '' : ' ';
      return { form, first, last, noSpaceAfter, start, end: text.length };
    });
  });
  return { text, placed };
}

export interface Quotation {
  before: string;
  text: string;
  after: string;
}

/** Returns the function that parts a sentence's text around its tokens `first` to `last`, and cuts no written word. */
export function createQuoter(sentence: Sentence): (first: number, last: number) => Quotation {
  const { text, placed } = runningText([sentence]);
  const places = placed[0].flatMap((word) => new Array<PlacedToken>(word.last - word.first + 1).fill(word));
  return (first, last) => {
    const [{ start }, { end }] = [places[first], places[last]];
    return { before: text.slice(0, start), text: text.slice(start, end), after: text.slice(end) };
  };
}
