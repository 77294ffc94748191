import { startsWith } from '../io/bytes.ts';
import type { Format } from './input-options.ts';
import { extensionOf } from './names.ts';

/** How much of a file's start is looked at. */
export const HEAD_BYTES = 2 ** 16;

const XML_FORMATS: [RegExp, Format][] = [
  [/^(mediawiki|siteinfo|page)$/, 'mediawiki'],
  [/^(x?ces(Doc|Corpus)|TEI|TEI\.2|teiCorpus(\.2)?)$/, 'xces'],
];
const ANNOTATION_ROOT = /^(x?cesHeader|teiHeader|documentHeader|x?cesAna|cesAlign|graph|chunkList)$/;

/** A document's mark that no other format has, or any other above the mark of a sentence or a paragraph. */
const VERTICAL =
  /^\s*<(?:ext\s|doc docid=)|^\s*(?:(?:<(?:corpus|doc|text|p|head)\b.*[\r\n]\s*){1,4}<s|<doc\b.*[\r\n]\s*<p)\b[^<>]*>[ \t]*[\r\n]/i;
const TABLE_EXTENSION = /^(csv|tsv|conll[ux]?|iob2?|bio|vert|vrt)$/;

/** The reason to leave a file out. */
export interface Skip {
  skip: string;
}

export const ANNOTATION = 'header and annotation files';
export const OTHER_MARKUP = 'XML or HTML files of an unknown kind';
export const TABLES = 'tables and tagged corpora';

export function recogniseContainer(head: Buffer): 'tar' | 'zip' | 'parquet' | undefined {
  if (/^ustar(\0| {2}\0)/.test(head.toString('latin1', 257, 265))) return 'tar';
  if (startsWith(head, 'PK\x03\x04') || startsWith(head, 'PK\x05\x06')) return 'zip';
  return startsWith(head, 'PAR1\x15') ? 'parquet' : undefined;
}

/** RTF and PostScript are text, and OpenDocument, Office and EPUB files are zip archives, but not of prose. */
export function isFormatted(name: string, head: Buffer): boolean {
  if (startsWith(head, '{\\rtf') || startsWith(head, '%!PS')) return true;
  if (!startsWith(head, 'PK\x03\x04')) return false;
  const opensSo = /^(mimetype|\[Content_Types\]\.xml)/.test(head.toString('latin1', 30, 50));
  return opensSo || /^(od[tsp]|epub|docx|xlsx|pptx|pages)$/.test(extensionOf(name));
}

export function isBinary(head: Buffer, encoding = ''): boolean {
  const isWide =
    /^(utf-?(16|32)|ucs)/i.test(encoding) || startsWith(head, '\xff\xfe') || startsWith(head, '\xfe\xff');
  return startsWith(head, '%PDF-') || (head.includes(0) && !isWide);
}

/** The first element's name without its prefix, past any declaration, comments and DOCTYPE. */
function rootElement(head: string): string | undefined {
  const markup = /\s*<(?:!--[\s\S]*?-->|[?!][^<>]*>?(?:\s*\]\s*>)?|(?:[\w.-]+:)?([\w.-]+)[\s/>])/y;
  for (let match = markup.exec(head); match; match = markup.exec(head)) if (match[1]) return match[1];
  return undefined;
}

/** JSON Lines, unless the first value spans lines or is a wrapper around the array that `textField` enters. */
function jsonFormat(head: string, textField = ''): Format {
  const [first, second] = head.trim().split(/[\r\n]+/, 2);
  if (second !== undefined) return first.trimEnd().endsWith('}') ? 'jsonl' : 'json';
  return textField.includes('.') && first.includes(`"${textField.split('.')[0]}":`) ? 'json' : 'jsonl';
}

/** Whether a pipe has sent enough. One line is, so that a dialogue is answered; a comment or an open bracket is not. */
export function showsFormat(head: string): boolean {
  const [, line] = /^([^#\s].*)\r?\n/m.exec(head.trimStart()) ?? [];
  return line !== undefined && !/^<|^[[{]\s*$|^(\{\s*"|\[\s*["{])(?!.*\}\s*$)/.test(line);
}

/** The format of a file that starts with this text, or the reason to skip it. */
export function recognise(name: string, head: string, textField?: string): Format | Skip {
  const extension = extensionOf(name);
  if (VERTICAL.test(head) || (/^(vert|vrt)$/.test(extension) && /^\s*</.test(head))) return 'vertical';
  if (TABLE_EXTENSION.test(extension)) return { skip: TABLES };
  if (/\.(wiki|wikitext|mediawiki)(\.\w+)?$/i.test(name) && !/^\s*<(mediawiki|page|\?xml)/.test(head))
    return 'wikitext';
  if (/^(jsonl|ndjson)$/.test(extension) && !/^\s*\[/.test(head)) return 'jsonl';
  if (/^\s*\{\s*"(?:[^"\\\n]|\\.)*"\s*:/.test(head) || /^\s*\{\s*\}/.test(head))
    return jsonFormat(head, textField);
  if (/^\s*\[\s*(\{\s*["}]|"(?:[^"\\\n]|\\.)*("\s*(,\s*"|\]\s*$)|$)|\]\s*$)/.test(head)) return 'json';
  if (extension === 'json') return 'json';
  if (/^\s*<doc id="/.test(head)) return 'wikiextractor';
  const root = rootElement(head);
  if (root === undefined) return /^x?html?$/.test(extension) ? { skip: OTHER_MARKUP } : 'text';
  const format = XML_FORMATS.find(([roots]) => roots.test(root))?.[1];
  if (format) return format;
  if (ANNOTATION_ROOT.test(root)) return { skip: ANNOTATION };
  // Tokenised text often starts with <s> or <unk>.
  const isMarkup =
    /^\s*<[?!]/.test(head) ||
    /^(html|head|body|div|svg)$/i.test(root) ||
    /\.(xml|x?html?)(\.\w+)?$/i.test(name);
  return isMarkup ? { skip: OTHER_MARKUP } : 'text';
}
