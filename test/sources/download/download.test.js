import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { HalvecError, UsageError } from '../../../src/base/errors.ts';
import { download } from '../../../src/index.ts';
import { openCorpus } from '../../../src/sources/corpus.ts';
import { BIN } from '../../support/cli.js';
import { scratchFolder } from '../../support/scratch.js';
import { exportFiles, sha256, startMirror } from './mock-mirror.js';

const scratch = scratchFolder();
const DATE = '2026-04-01';
const PARTS = Object.fromEntries(
  [1, 2, 3, 4].map((n) => [
    `ptwiki-${DATE}-p${n}p${n}.xml.bz2`,
    Buffer.from(Uint32Array.from({ length: 50_000 }, (_, index) => index * n).buffer),
  ]),
);
const [FIRST, SECOND, THIRD] = Object.keys(PARTS);
const FILES = exportFiles(DATE, PARTS);
const ONE_PART = exportFiles(DATE, { [FIRST]: PARTS[FIRST] });

const fetchFrom = (mirror, output = scratch.path(), more = {}) =>
  download({ wiki: 'ptwiki', output, mirror: mirror.url, ...more });
const partRequests = (mirror) => mirror.requests.filter((request) => request.isPart);
const sums = (parts) => Object.entries(parts).map(([name, bytes]) => [name, sha256(bytes)]);
const contents = (folder) =>
  readdirSync(folder).map((name) => [name, sha256(readFileSync(join(folder, name)))]);

function cutAfter(length, { body }, response) {
  response.writeHead(200, { 'content-length': body.length }).write(body.subarray(0, length));
  setTimeout(() => response.destroy(), 100);
  return true;
}

test('takes the newest complete export, on two connections, with progress to its total', async () => {
  const mirror = await startMirror({
    ...exportFiles('2026-03-01', { 'old.xml.bz2': 'old' }),
    ...FILES,
    '2026-05-01/xml/bzip2/SHA256SUMS': `${sha256('a')}  not-copied-yet.xml.bz2\n`,
    '2026-06-01/xml/bzip2/SHA256SUMS': '',
    '2026-07-01/xml/bzip2/running.xml.bz2': 'a',
  });
  const output = scratch.path();
  const events = [];
  const result = await fetchFrom(mirror, output, { onProgress: (event) => events.push(event) });
  expect(result.date).toBe(DATE);
  expect(contents(output)).toEqual(sums(PARTS));
  expect(mirror.mostAtOnce).toBe(2);
  expect(events.at(-1)).toMatchObject({ done: 800_000, total: 800_000 });
});

test('steps back through the calendar where folders are not listed', async () => {
  const now = new Date();
  const date = new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - 2)).toISOString().slice(0, 10);
  const mirror = await startMirror(
    exportFiles(date, PARTS),
    ({ path }, response) => !path && response.writeHead(403).end(),
  );
  expect((await fetchFrom(mirror)).date).toBe(date);
});

test('resumes a broken transfer where it broke', async () => {
  const mirror = await startMirror(
    ONE_PART,
    (request, response) => request.isPart && request.tries === 1 && cutAfter(1000, request, response),
  );
  const output = scratch.path();
  await fetchFrom(mirror, output);
  expect(partRequests(mirror).map(({ headers }) => headers.range)).toEqual([undefined, 'bytes=1000-']);
  expect(contents(output)).toEqual(sums({ [FIRST]: PARTS[FIRST] }));
});

test('an aborted run leaves no file under a final name, and the next one resumes', async () => {
  const mirror = await startMirror(
    ONE_PART,
    (request, response) => request.isPart && request.tries === 1 && cutAfter(1000, request, response),
  );
  const output = scratch.path();
  const stop = new AbortController();
  const control = { signal: stop.signal, onProgress: ({ done }) => done > 0 && stop.abort() };
  await expect(fetchFrom(mirror, output, control)).rejects.toMatchObject({ name: 'AbortError' });
  expect(readdirSync(output)).toEqual([`.${FIRST}.partial`]);
  await fetchFrom(mirror, output);
  expect(partRequests(mirror)[1].headers.range).toBe('bytes=1000-');
});

test('shows no part until all are there, and fetches none of them twice', async () => {
  const mirror = await startMirror(
    FILES,
    ({ isPart }, response) => isPart && partRequests(mirror).length === 4 && response.writeHead(403).end(),
  );
  const output = scratch.path();
  await expect(fetchFrom(mirror, output)).rejects.toThrow(/answered 403/);
  await expect(openCorpus([output])).rejects.toThrow(/this input is empty/);
  await fetchFrom(mirror, output);
  expect(contents(output)).toEqual(sums(PARTS));
  const [first, ...later] = partRequests(mirror).map(({ path }) => path);
  expect(later).not.toContain(first);
});

test.each([
  ['honours', () => false],
  ['ignores', ({ isPart, body }, response) => isPart && response.end(body)],
])('mends whatever was left in the folder when the server %s ranges', async (_, misbehave) => {
  const mirror = await startMirror(FILES, misbehave);
  const output = scratch.path();
  await fetchFrom(mirror, output);
  const leave = (name, partial) => {
    writeFileSync(join(output, name), 'damaged');
    writeFileSync(join(output, `.${name}.partial`), partial);
  };
  leave(FIRST, 'wrong start');
  leave(SECOND, PARTS[SECOND]);
  leave(THIRD, Buffer.alloc(300_000));
  const { files } = await fetchFrom(mirror, output);
  expect(files.map((file) => file.reused)).toEqual([false, false, false, true]);
  expect(contents(output)).toEqual(sums(PARTS));
});

test('never keeps a file with a wrong checksum', async () => {
  const mirror = await startMirror(
    ONE_PART,
    ({ isPart, body }, response) => isPart && response.end(Buffer.alloc(body.length)),
  );
  const output = scratch.path();
  await expect(fetchFrom(mirror, output)).rejects.toThrow(/p1p1.xml.bz2: its SHA-256 checksum was wrong/);
  expect(readdirSync(output)).toEqual([]);
});

test.each([
  ['seconds', { 'retry-after': '1' }],
  ['a date', { date: 'Wed, 01 Apr 2026 10:00:00 GMT', 'retry-after': 'Wed, 01 Apr 2026 10:00:01 GMT' }],
])('after a 429 with %s, waits and then keeps to one connection', async (_, headers) => {
  const mirror = await startMirror(
    FILES,
    ({ isPart, active }, response) => isPart && active > 1 && response.writeHead(429, headers).end(),
  );
  const output = scratch.path();
  await fetchFrom(mirror, output);
  const [, refused, ...later] = partRequests(mirror);
  expect(later.map((request) => request.active)).toEqual([1, 1, 1]);
  expect(later[0].time - refused.time).toBeGreaterThan(990);
  expect(contents(output)).toEqual(sums(PARTS));
});

test('follows a redirect', async () => {
  const mirror = await startMirror(
    { ...ONE_PART, moved: PARTS[FIRST] },
    ({ isPart }, response) => isPart && response.writeHead(302, { location: '../../../moved' }).end(),
  );
  expect((await fetchFrom(mirror)).files[0].bytes).toBe(200_000);
});

test.each([
  [503, { 'retry-after': '0' }, /answered 503, 8 times over/],
  [429, { 'retry-after': '7200' }, /pause of 120 minutes/],
  [403, {}, /answered 403.*`contact`/],
  [404, {}, /no complete export of ptwiki/],
  [302, { location: 'again' }, /redirects are endless/],
])('explains a server that only answers %i', async (status, headers, message) => {
  const mirror = await startMirror(FILES, (_, response) => response.writeHead(status, headers).end());
  const error = await fetchFrom(mirror).catch((caught) => caught);
  expect(error).toBeInstanceOf(HalvecError);
  expect(error.message).toMatch(message);
});

test.each([
  '../out.bz2',
  'a/../../out.bz2',
  scratch.path('out.bz2'),
  '..\\out.bz2',
  '..',
  '.hidden',
  '%2e%2e',
])('refuses a listed name that is not plain (%#)', async (name) => {
  const mirror = await startMirror(exportFiles(DATE, { [FIRST]: 'a', [name]: 'b' }));
  const output = scratch.path();
  await expect(fetchFrom(mirror, output)).rejects.toThrow(/SHA256SUMS:2: .*plain file name/);
  expect([output, scratch.path('out.bz2')].filter(existsSync)).toEqual([]);
});

test('checks its options before it asks the server', async () => {
  const mirror = await startMirror(FILES);
  for (const options of [
    { wiki: 'pt' },
    { wiki: '../ptwiki' },
    { mirror: 'pub' },
    { contact: 'a\r\nb: c' },
  ]) {
    await expect(fetchFrom(mirror, scratch.path(), options)).rejects.toThrow(UsageError);
  }
  await expect(fetchFrom(mirror, scratch.file('a'))).rejects.toThrow(/this is a file/);
  expect(mirror.requests).toEqual([]);
});

test('the command lists the files, sends the contact, and leaves an older export for build to refuse', async () => {
  const mirror = await startMirror(FILES);
  scratch.file('old', 'cli/ptwiki-2026-03-01-p1p9.xml.bz2');
  const abandoned = scratch.file('old', 'cli/.ptwiki-2026-02-01-p1p9.xml.bz2.partial');
  const output = scratch.path('cli');
  const args = [
    BIN,
    'download',
    'PTwiki',
    '-o',
    output,
    '--mirror',
    mirror.url,
    '--contact',
    'me@example.org',
  ];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(stdout.trim().split('\n')).toEqual(Object.keys(PARTS).map((name) => join(output, name)));
  expect(existsSync(abandoned)).toBe(false);
  await expect(openCorpus([output])).rejects.toThrow(/2026-03-01.* two dumps of one wiki/);
  expect(mirror.requests[0].headers['user-agent']).toMatch(/^halvec\/[\d.]+ \(.*me@example.org\)$/);
});
