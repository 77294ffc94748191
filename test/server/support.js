import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll } from 'vitest';
import { serve } from '../../src/index.ts';
import { writeVectorFile } from '../../src/vectors/file.ts';
import { entriesOf, ROYALS, randomTable, tableOf } from '../vectors/support.js';

export const MARKUP = '<img/src=x/onerror=alert(1)>';
export const ODD_WORDS = ['__proto__', '<b>', MARKUP, 'a&b=c#d', 'c++', '100%', 'żółć😀'];
const text = { language: 'pt', foldDigits: false, tokenized: false };

// The filler points away from the royal words, so that it never comes between them.
const filler = entriesOf(randomTable(80, 4)).map(([word, vector]) => [
  word,
  vector.map((x, at) => (at < 3 ? x - 0.5 : x)),
]);
const spelledLikeLisboa = ['boa', 'gamboa'].map((word, index) => [word, [-1, -1, -index, 0]]);
const entries = [
  ...ROYALS,
  ...ODD_WORDS.map((word, index) => [word, [0, -1, index / 50, 3]]),
  ...filler,
  ...spelledLikeLisboa,
];

export const before = tableOf(entries, {
  text,
  frequencies: Float64Array.from(entries, (_, row) => 5000 - row),
});

/** Here `homem` has overtaken `príncipe` as the nearest to `rei` and is marked unseen, and `lisboa` is gone. */
const tuned = entries
  .filter(([word]) => word !== 'lisboa')
  .map(([word, vector]) => [word, word === 'homem' ? [1, 1, 0, 0.11, 0] : [...vector, 0]]);
export const after = tableOf(tuned, { text, unseen: Uint8Array.from(tuned, ([word]) => word === 'homem') });

export async function save(table, path) {
  await writeVectorFile(path, { ...table, rows: [table.readRows()] });
  return path;
}

/** Starts servers on free loopback ports, and closes them after the file's tests. */
export function servers() {
  const started = [];
  afterAll(() => Promise.all(started.map((server) => server.close())));
  return async (options) => {
    started.push(await serve({ port: 0, ...options }));
    return started.at(-1);
  };
}

/** A request exactly as given, which `fetch` would tidy. An array as the body is sent in chunks. */
export function send(url, path, { body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const outgoing = request(
      url,
      { path, method: body ? 'POST' : 'GET', agent: false, ...options },
      async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        resolve({ status: response.statusCode, headers: response.headers, text });
      },
    );
    outgoing.on('error', reject);
    if (Array.isArray(body)) for (const chunk of body) outgoing.write(chunk);
    outgoing.end(Array.isArray(body) ? undefined : body);
  });
}

/**
 * Sends the `first` requests and, once the server has had them, the `later` ones. Each is a path and perhaps a body.
 * Returns the order in which their answers began.
 */
export async function sendInOrder(url, first, later) {
  const order = [];
  const answers = [];
  for (const [name, requests] of Object.entries({ first, later })) {
    const sent = requests.map(([path, body]) => {
      const outgoing = request(url + path, { method: body ? 'POST' : 'GET', agent: false }).end(body);
      const answer = once(outgoing, 'response').then(([response]) => {
        order.push(response.statusCode === 200 ? name : response.statusCode);
        return response.toArray();
      });
      answers.push(answer);
      return once(outgoing, 'finish');
    });
    await Promise.all(sent);
    await send(url, '/api/health');
  }
  await Promise.all(answers);
  return order;
}
