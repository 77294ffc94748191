// A file from a later release is refused, and left as it is.
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const PART = 'space/spool/87e5e0f47e4ecaff';

function storedFiles() {
  const folder = scratch.path();
  cpSync('test/space/fixtures/version-1', join(folder, 'space'), { recursive: true });
  cpSync('test/taggers/fixtures/version-1/pl.lexicon', join(folder, 'lexicon'));
  writeFileSync(
    join(folder, 'model'),
    gunzipSync(readFileSync('test/taggers/fixtures/version-1/pt-brill.model.gz')),
  );
  writeFileSync(join(folder, 'text'), 'o gato dorme\n');
  writeFileSync(join(folder, 'tagged'), 'o_ART gato_N dorme_V\n');
  return folder;
}

/** But for the lock, which LevelDB rewrites whenever it is taken. */
const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => !/^space.\.?lock/.test(name) && statSync(join(folder, name)).isFile())
    .sort()
    .map((name) => [name, readFileSync(join(folder, name), 'base64')]);

const COMMANDS_BY_FILE = {
  'space/manifest.json': ['info space', 'build text -o space', 'reduce space', 'merge space -o new'],
  [`${PART}/part.json`]: ['count -o space --window 3', 'count text -o space --add', 'merge space -o new'],
  [`${PART}/000000`]: ['count -o space --window 3', 'info space --verify'],
  'space/vectors.halvec': [
    'neighbors space gato',
    'export space -o new',
    'train tagged --vectors space -o new',
    'serve space --port 0',
  ],
  model: [
    'info model',
    'tag model text -o new',
    'score tagged model',
    'neighbors model gato',
    'train tagged -o model',
    'ensemble model model -o new',
  ],
  lexicon: ['info lexicon', 'train tagged --lexicon lexicon -o new', 'lexicon lexicon -o new'],
};

test.each(Object.entries(COMMANDS_BY_FILE).flatMap(([file, lines]) => lines.map((line) => [file, line])))(
  'a newer %s stops %s',
  (file, line) => {
    const cwd = storedFiles();
    const path = join(cwd, file);
    writeFileSync(path, readFileSync(path, 'latin1').replace(/("version": ?)1/, '$19'), 'latin1');
    const before = contentsOf(cwd);
    const { status, stdout, stderr } = halvec(line.split(' '), { cwd, timeout: 60_000 });
    expect(stderr).toMatch(/format is version 9, and this halvec reads up to \d\. Upgrade halvec\.\n$/);
    expect([status, stdout]).toEqual([1, '']);
    expect(contentsOf(cwd)).toEqual(before);
  },
);
