// What a file's name tells about it.
import { basename } from 'node:path';

/** Hidden files, the leavings of macOS and of editors, and outputs still being written. */
export const isIgnoredName = (name: string): boolean => /^\.(?!\.?$)|^__MACOSX$|(\.partial|~)$/.test(name);

export const isIgnoredMember = (path: string): boolean => path.split(/[/\\]/).some(isIgnoredName);

export const withoutCompression = (name: string): string => name.replace(/\.(gz|bz2|xz|zst)$/i, '');

/** In lower case, and of the content: `xml` for `a.XML.bz2`. */
export const extensionOf = (name: string): string =>
  /\.(\w+)$/.exec(withoutCompression(name))?.[1].toLowerCase() ?? '';

const SIDE_FILES = [
  /^(README([._-].*)?|(LEIA-?ME|LICEN[CS]E|COPYING)(\.\w+)?)$/i,
  /(md5|sha\d+)sums(\.txt)?$|\.(md5|sha\d+)$/i,
  /multistream-index\d*\.txt/i,
];

/** Not `pl`, `cs`, `ml` and the like, which name the language of a parallel corpus's file. */
const CODE = new Set(
  `dtd ent css scss less ini cfg conf toml yaml yml properties lock map js mjs cjs jsx ts tsx vue py ipynb r rb php
  java kt scala go rs c h cc cpp hpp swift lua sh bat cmd ps1 sql tex sty cls bib`.split(/\s+/),
);

/** A program, its settings, or a typesetter's source. */
export const isCode = (name: string): boolean =>
  CODE.has(extensionOf(name)) || /^(Makefile|Dockerfile)$/.test(basename(name));

/** What comes with a corpus but is no part of it. */
export function isSideFile(path: string): boolean {
  const name = withoutCompression(basename(path));
  return isCode(name) || SIDE_FILES.some((pattern) => pattern.test(name));
}

/** A file so named that turns out binary is in UTF-16 or damaged, and must not be passed over like a picture. */
export const isNamedAsCorpus = (name: string): boolean =>
  /^(txt|xml|jsonl?|ndjson|parquet|tar|zip)$/.test(extensionOf(name));
