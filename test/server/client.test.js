import { once } from 'node:events';
import { createServer } from 'node:http';
import { beforeAll, expect, test } from 'vitest';
import { ApiError, createClient } from '../../src/http/client.ts';
import { fetchVectorTable } from '../../src/http/fetch-table.ts';
import { scratchFolder } from '../support/scratch.js';
import { randomTable } from '../vectors/support.js';
import { after, before, save, servers } from './support.js';

const scratch = scratchFolder();
const start = servers();
const tables = { before, after, 'three pages': randomTable(20_001, 3) };
let url;

beforeAll(async () => {
  const vectors = await Promise.all(
    Object.entries(tables).map(([name, table]) => save(table, scratch.path(name))),
  );
  ({ url } = await start({ vectors }));
});

const contentsOf = (table) => ({
  words: [...table.words].join('\n'),
  rows: table.readRows().join(),
  labels: [table.dimensions, table.frequencies, table.unseen, table.text],
});

test.each(Object.keys(tables))('the whole of "%s" arrives unchanged', async (name) => {
  const fetched = await fetchVectorTable(`${url}/?space=${encodeURIComponent(name)}`);
  expect(contentsOf(fetched)).toEqual(contentsOf(tables[name]));
});

test('the first space is the default, and a wrong name gets the list', async () => {
  expect((await fetchVectorTable(url)).size).toBe(before.size);
  expect((await fetchVectorTable(`${url}/#q=rei&space=after`)).size).toBe(after.size);
  await expect(fetchVectorTable(`${url}?space=x`)).rejects.toThrow('It has: before, after, three pages.');
});

test('fetching reports progress, and stops when told to', async () => {
  const control = new AbortController();
  const onProgress = ({ done }) => done > 0 && control.abort();
  const fetching = fetchVectorTable(`${url}?space=three+pages`, { onProgress, signal: control.signal });
  await expect(fetching).rejects.toMatchObject({ name: 'AbortError' });
});

test('an unknown word is an ApiError with near spellings', async () => {
  const error = await createClient(url)
    .neighbors({ word: 'rainah', space: undefined })
    .catch((error) => error);
  expect(error).toBeInstanceOf(ApiError);
  expect(error).toMatchObject({ status: 404, word: 'rainah', suggestions: ['rainha'] });
});

test('another kind of server, a broken one and a bad address are each named', async () => {
  const other = createServer((request, response) =>
    request.url.startsWith('/broken') ? response.destroy() : response.end('<html>'),
  );
  await once(other.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${other.address().port}`;
  await expect(fetchVectorTable(address)).rejects.toThrow('not as halvec serve does');
  await expect(fetchVectorTable(`${address}/broken`)).rejects.toThrow('did not answer');
  other.close();
  expect(() => createClient('localhost:8417')).toThrow('looks like http://');
});
