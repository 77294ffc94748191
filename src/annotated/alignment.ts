import { inputError } from '../base/errors.ts';
import { INVISIBLE } from '../text/key.ts';
import { quoted } from './formats/format.ts';
import { type Sentence, type TaggedToken, writtenTokens } from './sentence.ts';

/** A stretch of a text whose spaces are left out, so that every segmentation of it counts alike. */
export interface Span {
  start: number;
  end: number;
}

export interface Layout {
  text: string;
  sentences: (Span & { line?: number })[];
  /** The written tokens, each with the tokens that it stands for. */
  written: (Span & { tokens: TaggedToken[] })[];
}

const UNSEEN = new RegExp(`[\\s\\p{Cc}${INVISIBLE}]+`, 'gu');

/** The most of a token that a message shows on each side of a difference. */
const QUOTED = 15;

export function layOut(sentences: Sentence[]): Layout {
  const layout: Layout = { text: '', sentences: [], written: [] };
  for (const sentence of sentences) {
    const sentenceStart = layout.text.length;
    for (const { form, first, last } of writtenTokens(sentence)) {
      const start = layout.text.length;
      layout.text += form.replace(UNSEEN, '');
      layout.written.push({ start, end: layout.text.length, tokens: sentence.tokens.slice(first, last + 1) });
    }
    layout.sentences.push({ start: sentenceStart, end: layout.text.length, line: sentence.line });
  }
  return layout;
}

/** Refuses the file `name` at the first character where it does not spell the text of `source`. */
export function checkSameText(first: Layout, other: Layout, name: string, source = 'the gold'): void {
  if (first.text === other.text) return;
  let at = 0;
  while (first.text[at] === other.text[at]) at++;
  const { line } = other.sentences.find(({ end }) => end > at) ?? {};
  const [wanted, found] = [first, other].map(({ text, written }) => {
    const token = written.find(({ end }) => end > at);
    return token
      ? quoted(text.slice(Math.max(token.start, at - QUOTED), Math.min(token.end, at + QUOTED)))
      : 'its end';
  });
  const problem = `the text differs from that of ${source}, which has ${wanted} where this has ${found}`;
  throw inputError(name, line, `${problem}. Tag the same text.`);
}

/** The part of a layout that spells `text`, if that is its opening and whole tokens follow; else all of it. */
export function openingOf(layout: Layout, text: string): Layout {
  const count = layout.written.findIndex(({ start, end }) => start >= text.length && end > start);
  if (count < 0 || !layout.text.startsWith(text)) return layout;
  return {
    text,
    sentences: layout.sentences
      .filter(({ start }) => start < text.length)
      .map((span) => ({ ...span, end: Math.min(span.end, text.length) })),
    written: layout.written.slice(0, count),
  };
}

/** The spans that two rising lists share. */
export function matchSpans<Item extends Span>(left: Item[], right: Item[]): [Item, Item][] {
  const pairs: [Item, Item][] = [];
  for (let l = 0, r = 0; l < left.length && r < right.length; ) {
    const order = left[l].start - right[r].start || left[l].end - right[r].end;
    if (order === 0) pairs.push([left[l], right[r]]);
    if (order <= 0) l++;
    if (order >= 0) r++;
  }
  return pairs;
}

/** For each gold token that the other layout cuts the same way, its counterpart there. */
export function matchTokens(gold: Layout, other: Layout): Map<TaggedToken, TaggedToken> {
  const matches = new Map<TaggedToken, TaggedToken>();
  for (const [{ tokens: wanted }, { tokens: found }] of matchSpans(gold.written, other.written)) {
    // Within a multiword token there are no offsets, so its words are matched in order by form.
    const isPlain = wanted.length === 1 && found.length === 1;
    let from = 0;
    for (const token of wanted) {
      const form = token.form.toLowerCase();
      const at = found.findIndex(
        (word, index) => index >= from && (isPlain || word.form.toLowerCase() === form),
      );
      if (at < 0) continue;
      matches.set(token, found[at]);
      from = at + 1;
    }
  }
  return matches;
}
