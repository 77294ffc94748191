import { SaxesParser } from 'saxes';
import { inputError } from '../../base/errors.ts';
import { MAX_DEPTH } from '../../sources/chunk.ts';
import type { LineParser } from './format.ts';

export interface XmlHandler {
  open(element: string, attributes: Record<string, string>, line: number): void;
  /** `text` is what stood since the last tag, trimmed. */
  close(element: string, text: string, line: number): void;
}

export function xmlParser(name: string, handler: XmlHandler): LineParser {
  const parser = new SaxesParser({ position: false, xmlns: false });
  let line = 0;
  let depth = 0;
  let text = '';
  const addText = (piece: string): void => {
    text += piece;
  };
  parser.on('opentag', (tag) => {
    if (++depth > MAX_DEPTH) parser.fail(`elements nest more than ${MAX_DEPTH} deep`);
    text = '';
    handler.open(tag.name, tag.attributes, line);
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', (tag) => {
    depth--;
    handler.close(tag.name, text.includes('\n') ? text.trim().replace(/\s+/g, ' ') : text.trim(), line);
    text = '';
  });
  parser.on('error', ({ message }) => {
    throw inputError(name, line, `the XML is broken or cut short (${message.replace(/\.$/, '')}). Mend it.`);
  });
  return {
    line(written, number) {
      const trimmed = written.trim();
      if (!trimmed) return;
      line = number;
      parser.write(`${trimmed}\n`);
    },
    end: () => void parser.close(),
  };
}
