// XCES as IPI PAN writes it, and CCL, which differs only in the elements around the tokens.
import type { TaggedToken } from '../sentence.ts';
import type { CorpusFormat, LineParser, ParseContext } from './format.ts';
import { readingsOf, SentenceBuilder } from './readings.ts';
import { xmlParser } from './xml-parser.ts';

function parser(context: ParseContext): LineParser {
  const builder = new SentenceBuilder(context);
  let form: string | undefined;
  let [lemma, tag, isChosen, tokenLine] = ['', '', false, 0];
  return xmlParser(context.name, {
    open(element, attributes, line) {
      if (element === 'tok') [form, tokenLine] = [undefined, line];
      else if (element === 'lex') [lemma, tag, isChosen] = ['', '', /^(?:1|true)$/.test(attributes.disamb)];
      else if (element === 'ns') builder.noSpace();
      else if (element === 'chunk' && attributes.type !== 's') builder.startParagraph();
    },
    close(element, text, line) {
      if (element === 'orth') form = text;
      else if (element === 'base') lemma = text;
      else if (element === 'ctag') tag = text;
      else if (element === 'lex') builder.reading(lemma, tag, isChosen, line);
      else if (element === 'tok') builder.token(form, tokenLine);
      else if (/^(?:chunk|sentence|chunkList|cesAna)$/.test(element)) builder.endSentence();
    },
  });
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
/** XML cannot hold control characters at all. */
const escaped = (text: string): string =>
  text.replace(/[&<>\p{Cc}\ufffe\uffff]/gu, (character) => ENTITIES[character] ?? '\ufffd');

function writeToken(token: TaggedToken): string {
  let output = `<tok>\n<orth>${escaped(token.form)}</orth>\n`;
  for (const { lemma, tag, isChosen } of readingsOf(token))
    output += `<lex${isChosen ? ' disamb="1"' : ''}><base>${escaped(lemma)}</base><ctag>${escaped(tag)}</ctag></lex>\n`;
  return `${output}</tok>\n${token.noSpaceAfter ? '<ns/>\n' : ''}`;
}

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
/** `write` leaves the paragraphs and the ids, which depend on what came before, to the frame. */
const PARAGRAPH = '<p>\n';

function xmlFormat(sentence: string, attributes: string, head: string, foot: string): CorpusFormat {
  const openings = new RegExp(`(${PARAGRAPH})?<${sentence}>`, 'g');
  return {
    parser,
    write: ({ tokens, startsParagraph }) =>
      `${startsParagraph ? PARAGRAPH : ''}<${sentence}>\n${tokens.map(writeToken).join('')}</${sentence}>\n`,
    frame() {
      let [paragraphs, sentences] = [0, 0];
      const open = (_: string, startsParagraph?: string): string => {
        const before = paragraphs === 0 ? DECLARATION + head : '</chunk>\n';
        const paragraph =
          startsParagraph || paragraphs === 0 ? `${before}<chunk id="ch${++paragraphs}" type="p">\n` : '';
        return `${paragraph}<${sentence} id="s${++sentences}"${attributes}>`;
      };
      return {
        next: (written) => written.replace(openings, open),
        end: () => (paragraphs === 0 ? DECLARATION + head : '</chunk>\n') + foot,
      };
    },
  };
}

export const xces = xmlFormat(
  'chunk',
  ' type="s"',
  '<!DOCTYPE cesAna SYSTEM "xcesAnaIPI.dtd">\n<cesAna version="1.0" type="lex disamb">\n<chunkList>\n',
  '</chunkList>\n</cesAna>\n',
);

export const ccl = xmlFormat(
  'sentence',
  '',
  '<!DOCTYPE chunkList SYSTEM "ccl.dtd">\n<chunkList>\n',
  '</chunkList>\n',
);
