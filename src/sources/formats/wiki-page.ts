import { basename } from 'node:path';
import { decodeXML } from 'entities/decode';
import { HalvecError } from '../../base/errors.ts';
import type { Label, LoosePiece, Piece } from '../chunk.ts';
import { type Collector, withPlainLineEnds } from '../collector.ts';
import { cut } from '../cut.ts';
import type { Reading, StoredFile } from '../stored-file.ts';
import { createStripper, isRedirect, type Strip } from '../wikitext/index.ts';

export const OTHER_NAMESPACES = 'pages of other namespaces';
export const REDIRECTS = 'redirects';

let latest: { key: string; strip: Strip } | undefined;

function stripperFor({ language: declared, site }: Piece, { settings }: Collector): Strip {
  const language = (settings.isLanguageGiven ? undefined : declared) ?? settings.language;
  const { fileNames = [], categoryNames = [] } = site ?? {};
  const key = `${language}|${fileNames}|${categoryNames}`;
  if (latest?.key !== key) latest = { key, strip: createStripper({ language, fileNames, categoryNames }) };
  return latest.strip;
}

export function addWikiPage(wikitext: string, label: Label, piece: Piece, collector: Collector): void {
  const onHole = (template: string): void => collector.dropTemplate(template);
  if (isRedirect(wikitext)) collector.skip(REDIRECTS);
  else collector.addDocument(stripperFor(piece, collector)(wikitext, onHole), label);
}

/** A file of wikitext is one page. */
export async function* splitWikitext(entry: StoredFile, reading: Reading): AsyncGenerator<LoosePiece> {
  const label = { title: basename(entry.name).replace(/\..*/, '') };
  for await (const { bytes, line } of cut(entry, reading, { wholeLength: () => 0 })) {
    yield { piece: { file: entry.name, format: 'wikitext', line, label }, bytes, isOwned: true };
  }
}

export function parseWikitext(bytes: Buffer, piece: Piece, collector: Collector): void {
  if (!collector.decodes(piece, bytes, 0, bytes.length)) return;
  const text = withPlainLineEnds(bytes).toString();
  // A page copied out of a dump is still escaped.
  const isEscaped = !text.includes('<') && /&lt;\/?(ref|br)\b/.test(text);
  try {
    addWikiPage(isEscaped ? decodeXML(text) : text, piece.label ?? {}, piece, collector);
  } catch (error) {
    if (!(error instanceof HalvecError)) throw error;
    collector.fault(piece, new Uint8Array(), error.message, 'damaged documents');
  }
}
