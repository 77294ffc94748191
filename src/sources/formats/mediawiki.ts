import { decodeXML } from 'entities/decode';
import { HalvecError } from '../../base/errors.ts';
import { MAX_DEPTH, type Piece } from '../chunk.ts';
import { type Collector, withPlainLineEnds } from '../collector.ts';
import { addWikiPage, OTHER_NAMESPACES, REDIRECTS } from './wiki-page.ts';
import { createXmlParser, XmlFault } from './xml.ts';

const PAGE_END = '</page>';
const LESS_THAN = 0x3c;
const SLASH = 0x2f;

interface Page {
  title?: string;
  ns?: string;
  id?: string;
  model?: string;
  isRedirect?: boolean;
  /** Of the last revision: decoded, or bytes that are still escaped. */
  text?: string | Buffer;
}

/** The elements that are read, by their depth in a page. */
const FIELDS: Record<number, string[] | undefined> = { 2: ['title', 'ns', 'id'], 3: ['model', 'text'] };

/**
 * Reads one <page>. The XML parser checks all but the content of <text>, which is most of a dump and is
 * not even decoded unless the page is an article.
 */
function createPageReader(): (bytes: Buffer) => Page {
  const parser = createXmlParser();
  let page: Page = {};
  let depth = 0;
  let field: 'title' | 'ns' | 'id' | 'model' | 'text' | undefined;
  let content = '';
  let tags = 0;
  parser.on('opentag', ({ name }) => {
    if (++depth > MAX_DEPTH) parser.fail(`elements nest more than ${MAX_DEPTH} deep`);
    if (depth > 1 && name === 'page') parser.fail('a page starts inside another');
    if (depth === 2 && name === 'redirect') page.isRedirect = true;
    if (depth === 2 && name === 'revision') page.text = undefined;
    field = FIELDS[depth]?.includes(name) ? (name as typeof field) : undefined;
    content = '';
    tags++;
  });
  const addText = (text: string): void => {
    if (field) content += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    if (field && content) page[field] = content;
    field = undefined;
    depth--;
  });
  return (bytes) => {
    page = {};
    let start = 0;
    for (let tag = bytes.indexOf('<text'); tag >= 0; tag = bytes.indexOf('<text', start)) {
      const from = bytes.indexOf('>', tag) + 1;
      const to = bytes.indexOf(LESS_THAN, from);
      const tagsBefore = tags;
      parser.write(bytes.toString('utf8', start, from));
      start = from;
      // What looked like the tag may lie in a comment or in CDATA.
      if (tags === tagsBefore || content || field !== 'text' || bytes[to + 1] !== SLASH) continue;
      page.text = bytes.subarray(from, to);
      start = to;
    }
    parser.write(bytes.toString('utf8', start)).close();
    return page;
  };
}

function addPage(
  { id, title, ns = '0', model = 'wikitext', isRedirect, text = '' }: Page,
  piece: Piece,
  collector: Collector,
): void {
  if (ns.trim() !== '0') collector.skip(isRedirect ? 'redirects of other namespaces' : OTHER_NAMESPACES);
  else if (isRedirect) collector.skip(REDIRECTS);
  else if (model.trim() !== 'wikitext') collector.skip('pages that are not wikitext');
  else
    addWikiPage(
      typeof text === 'string' ? text : decodeXML(withPlainLineEnds(text).toString()),
      { id, title },
      piece,
      collector,
    );
}

/** Where the page starts. Only the ends and headers of dumps may come before it, never part of a page. */
function pageStart(bytes: Buffer): number {
  const start = bytes.indexOf('<page');
  if (start >= 0 && !/<\/?(title|revision|text)\b/.test(bytes.toString('latin1', 0, start))) return start;
  throw new XmlFault('a page lacks its <page> tag', 1);
}

export function parsePages(bytes: Buffer, piece: Piece, collector: Collector): void {
  let readPage = createPageReader();
  for (let start = 0, end = 0; start < bytes.length && !collector.isFull; start = end) {
    end = bytes.indexOf(PAGE_END, start) + PAGE_END.length;
    if (!collector.decodes(piece, bytes, start, end)) continue;
    try {
      start += pageStart(bytes.subarray(start, end));
      addPage(readPage(bytes.subarray(start, end)), piece, collector);
    } catch (error) {
      if (!(error instanceof HalvecError)) throw error;
      collector.fault(
        piece,
        bytes.subarray(0, start),
        `in the page that starts here, ${error.message}`,
        'damaged documents',
      );
      readPage = createPageReader();
    }
  }
}
