import type { LoosePiece, Piece } from '../chunk.ts';
import type { Collector } from '../collector.ts';
import type { Format } from '../input-options.ts';
import type { Reading, StoredFile } from '../stored-file.ts';

/** The reading thread's half of a format: it cuts a file between documents, and does as little else as it can. */
export type Splitter = (entry: StoredFile, reading: Reading) => AsyncIterable<LoosePiece>;

/** The worker's half. */
export type Parser = (bytes: Buffer, piece: Piece, collector: Collector) => void;

/** A module is loaded when its format is first met, and only once: `import` is slow even from its cache. */
function lazily<Name extends string, Value>(
  loaders: Record<Name, () => Promise<Value>>,
): (name: Name) => Promise<Value> {
  const loaded: Partial<Record<Name, Promise<Value>>> = {};
  return (name) => (loaded[name] ??= loaders[name]());
}

export const loadSplitter = lazily<Format, Splitter>({
  text: async () => (await import('./plain-text.ts')).splitText,
  mediawiki: async () => (await import('./mediawiki-split.ts')).splitDump,
  wikitext: async () => (await import('./wiki-page.ts')).splitWikitext,
  wikiextractor: async () => (await import('./wikiextractor.ts')).splitDocs,
  xces: async () => (await import('./xces.ts')).splitXces,
  vertical: async () => (await import('./vertical.ts')).splitVertical,
  jsonl: async () => (await import('./json-lines.ts')).splitJsonLines,
  json: async () => (await import('./json.ts')).splitJson,
  parquet: async () => (await import('./parquet.ts')).splitParquet,
});

export const loadParser = lazily<Piece['format'], Parser>({
  text: async () => (await import('./plain-text.ts')).parseText,
  document: async () => (await import('./plain-text.ts')).parseDocument,
  mediawiki: async () => (await import('./mediawiki.ts')).parsePages,
  wikitext: async () => (await import('./wiki-page.ts')).parseWikitext,
  wikiextractor: async () => (await import('./wikiextractor.ts')).parseDocs,
  vertical: async () => (await import('./vertical.ts')).parseVertical,
  jsonl: async () => (await import('./json-lines.ts')).parseJsonLines,
});
