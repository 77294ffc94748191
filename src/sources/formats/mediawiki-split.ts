import { decodeXML } from 'entities/decode';
import { countNewlines } from '../../io/bytes.ts';
import { DamageError } from '../../io/compression/damage.ts';
import type { LoosePiece, Piece } from '../chunk.ts';
import { type CutRules, cut, throughLast } from '../cut.ts';
import { declaredLanguage } from '../declared-language.ts';
import { HEAD_BYTES } from '../recognise.ts';
import type { Reading, StoredFile } from '../stored-file.ts';

const FILE_KEYS = ['6', '-2'];
const CATEGORY_KEYS = ['14'];

// A dump escapes every < in its text, so a tag can be found by a plain search.
const rules: CutRules = {
  wholeLength: (window) => throughLast(window, '</page>'),
  /** A page with its whole history can be gigabytes, of which only the last revision is wanted. */
  shorten(window) {
    const first = window.indexOf('<revision>');
    const last = window.lastIndexOf('<revision>');
    return first < last ? Buffer.concat([window.subarray(0, first), window.subarray(last)]) : window;
  },
};

function readHeader(header: string): Pick<Piece, 'language' | 'site'> {
  const namespaces = [...header.matchAll(/<namespace key="(-?\d+)"[^<>]*>([^<>]+)<\/namespace>/g)];
  const names = (keys: string[]): string[] =>
    namespaces.filter(([, key]) => keys.includes(key)).map(([, , name]) => decodeXML(name));
  const tag = /\sxml:lang=["']([\w-]+)/.exec(header)?.[1] ?? /<dbname>([a-z]+?)wik/.exec(header)?.[1];
  return {
    language: declaredLanguage(tag),
    site:
      namespaces.length > 0
        ? { fileNames: names(FILE_KEYS), categoryNames: names(CATEGORY_KEYS) }
        : undefined,
  };
}

/** What follows the last page must be the end of the dump; bare pages need none. */
function isProperEnd(tail: string, hasRoot: boolean): boolean {
  if (/<(page|title|revision)\b/.test(tail)) return false;
  return tail.includes('</mediawiki>')
    ? tail.trimEnd().endsWith('>')
    : !hasRoot && /(^|>)$/.test(tail.trim());
}

export async function* splitDump(entry: StoredFile, reading: Reading): AsyncGenerator<LoosePiece> {
  let about: ReturnType<typeof readHeader> | undefined;
  let hasRoot = false;
  let cutAt: number | undefined;
  for await (const { bytes, line, isLast } of cut(entry, reading, rules)) {
    if (!about) {
      const [header] = bytes.toString('utf8', 0, HEAD_BYTES).split('<page>', 1);
      about = readHeader(header);
      hasRoot = header.includes('<mediawiki');
    }
    const pages = bytes.subarray(0, rules.wholeLength(bytes));
    if (isLast && !isProperEnd(bytes.toString('latin1', pages.length), hasRoot)) {
      cutAt = line + countNewlines(bytes.subarray(0, -1));
    }
    yield { piece: { file: entry.name, format: 'mediawiki', line, ...about }, bytes: pages, isOwned: true };
  }
  if (cutAt === undefined) return;
  throw new DamageError(
    `${entry.name}:${cutAt}: the dump is cut short: it stops before its closing tags. Download it again, or read its whole pages with \`skipErrors\`.`,
  );
}
