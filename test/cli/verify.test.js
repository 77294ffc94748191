import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exportVectors, info, loadTagger, similarity } from '../../src/index.ts';
import { halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const vectors = (version) => `test/vectors/fixtures/version-${version}.halvec`;
const unpacked = (name) => gunzipSync(readFileSync(`test/taggers/fixtures/${name}.model.gz`));
const verify = (path) => info({ path, verify: true });

test.each([
  [vectors(1), 'vectors', false],
  [vectors(2), 'vectors', true],
  [scratch.file(gzipSync(readFileSync(vectors(2)))), 'vectors', true],
  [scratch.file('a 1 2\n'), 'vectors', false],
  [scratch.file(unpacked('version-1/pt-brill')), 'model', false],
  [scratch.file(unpacked('version-3/pt-brill')), 'model', true],
  ['test/taggers/fixtures/version-1/pl.lexicon', 'lexicon', false],
  ['test/taggers/fixtures/version-2/pl.lexicon', 'lexicon', true],
])('file %# is verified, and said to have checksums or not', async (path, kind, hasChecksums) => {
  expect(await verify(path)).toMatchObject({ kind, hasChecksums });
});

test('the command does not vouch for a file without checksums', () => {
  expect(halvec(['info', vectors(1), '--verify']).stderr).toMatch(/has no checksums/);
  expect(halvec(['info', vectors(2), '--verify']).stderr).toMatch(/matches its checksum/);
});

test("a space's own files are verified with their space, and a changed setting is noticed", async () => {
  const space = scratch.path();
  cpSync('test/space/fixtures/version-2', space, { recursive: true });
  const table = readdirSync(space, { recursive: true }).find((name) => name.endsWith('.ldb'));
  const manifest = join(space, 'manifest.json');
  const json = readFileSync(manifest, 'utf8');
  writeFileSync(manifest, json.replaceAll('\n', '\r\n'));
  for (const path of [manifest, join(space, table)])
    expect(await verify(path)).toMatchObject({ kind: 'space' });
  for (const changed of [
    json.replace('"window": 2', '"window": 3'),
    json.replace('"version": 2', '"version": 1'),
    '',
  ]) {
    writeFileSync(manifest, changed);
    await expect(info({ path: space })).rejects.toThrow(/manifest\.json: .*damaged/);
  }
});

function withOnes(bytes, isChosen) {
  const body = bytes.readUInt32LE(8);
  const [, { offset }] = Object.entries(JSON.parse(bytes.toString('utf8', 12, body)).arrays).find(isChosen);
  return scratch.file(bytes.fill(0xff, body + offset, body + offset + 4));
}

test('NaN in a file without checksums is neither printed nor written', async () => {
  const path = withOnes(readFileSync(vectors(1)), ([name]) => name === 'rows');
  const model = withOnes(unpacked('version-1/pt-neural'), ([, { type }]) => type === 'f32');
  for (const command of [
    () => similarity({ vectors: path, first: 'rei', second: 'homem' }),
    () => exportVectors({ vectors: path, output: scratch.path() }),
    () => verify(path),
    () => loadTagger(model),
    () => verify(model),
  ])
    await expect(command()).rejects.toThrow(/damaged: it holds numbers that are not finite/);
});

test.each([
  ['tagger/weights/output', 0x7e],
  ['morphology/settings', 0],
])('a model without checksums is refused when damage to %s shows', async (name, byte) => {
  const bytes = unpacked('version-1/pt-neural');
  const body = bytes.readUInt32LE(8);
  const { offset, length } = JSON.parse(bytes.toString('utf8', 12, body)).arrays[name];
  bytes.fill(byte, body + offset, body + offset + length);
  await expect(loadTagger(bytes).then((tagger) => tagger.tag('O ano termina.'))).rejects.toThrow(/damaged/);
});
