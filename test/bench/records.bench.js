// A million short records through `tag` on one thread, beside the same texts as paragraphs of plain text.
import { createReadStream, rmSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { alone, freshPath, halvec, measure, openingOf, row } from './harness.js';
import { BOSQUE, defaultOf } from './tagger-support.js';

const RECORDS = 1e6;
const MOST_WORDS = 8;
const PEER = 'plain text';

/** Stretches of Wikipedia, of no word to eight, by ids that do not follow their order. */
function shortTexts() {
  const words = openingOf('text/pt/wikipedia.txt', 3e7).split(/\s+/);
  let next = 0;
  return new Map(
    Array.from({ length: RECORDS }, (_, place) => [
      `r${(place * 7919) % RECORDS}`,
      Array.from({ length: place % (MOST_WORDS + 1) }, () => words[next++ % words.length]).join(' '),
    ]),
  );
}

/** The records that come back once, with their own text and with tokens that span all of it. */
async function countJoined(texts, path) {
  const waiting = new Map(texts);
  let joined = 0;
  for await (const line of createInterface(createReadStream(path))) {
    const { id, text, sentences } = JSON.parse(line);
    const end = sentences.at(-1)?.tokens.at(-1).end ?? 0;
    if (waiting.get(id) === text && end === text.length) joined++;
    waiting.delete(id);
  }
  return joined;
}

export default async function* () {
  const { model } = await defaultOf('bosque', BOSQUE);
  const texts = shortTexts();
  const tagged = freshPath('records-tagged.jsonl');
  function tag(name, lines, ...options) {
    const input = freshPath(name);
    writeFileSync(input, lines.join(''));
    const run = measure(halvec('tag', model, input, '--to', 'jsonl', '--threads', 1, ...options), {
      stdout: tagged,
    });
    rmSync(input);
    return run;
  }
  const paragraphs = Array.from(texts.values(), (text) => `${text}\n\n`);
  const lines = Array.from(
    texts,
    ([id, text]) => `${JSON.stringify({ id, stars: text.length % 5, text })}\n`,
  );
  const plain = tag('records.txt', paragraphs);
  const fifth = tag('records.jsonl', lines.slice(0, RECORDS / 5), '--text-field', 'text');
  const all = tag('records.jsonl', lines, '--text-field', 'text');
  const rateOf = ({ cpuSeconds }) => RECORDS / cpuSeconds;
  yield row('texts in a CPU second, to JSON Lines', PEER, rateOf(all), rateOf(plain), '/s', 'higher');
  yield row('peak memory', PEER, all.megabytes, plain.megabytes, 'MB');
  yield alone('peak memory on a fifth of the records', fifth.megabytes, 'MB');
  yield alone('records that join back by id', await countJoined(texts, tagged), '');
  rmSync(tagged);
}
