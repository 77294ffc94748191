// Text from a bzip2 dump, beside gensim's WikiCorpus and beside decompression alone; tokens from plain text.
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import {
  dataPath,
  freshPath,
  halvec,
  measure,
  openingOf,
  prepared,
  python,
  row,
  THREADS,
  timeAndMemory,
} from './harness.js';

const PLAIN_CHARACTERS = 2e7;
const SAMPLES = [
  'xml/enwiki-0.10-shortened.xml.bz2',
  'pt/ptwiki-astronomia.page.xml',
  'pt/ptwiki-berlim.xml.bz2',
  'xml/elwikivoyage-0.11.xml.bz2',
  'pl/plwiki-berlin.xml.bz2',
  'pl/plwiki-borodin.page.xml',
  'xml/enwiki-0.8.xml',
  'wikiextractor/viwiki-test.xml',
];

function readSample(name) {
  const path = dataPath(`dumps/${name}`);
  return String(
    name.endsWith('.bz2')
      ? execFileSync('lbzip2', ['-dc', path], { maxBuffer: 2 ** 26 })
      : readFileSync(path),
  );
}

/** The samples' articles, repeated as one bzip2 stream until it holds this much wikitext. */
function dumpOf(megabytes) {
  return prepared(`wikitext-${megabytes}.xml.bz2`, (path) => {
    const samples = SAMPLES.map(readSample);
    const pages = samples.flatMap((xml) => xml.match(/<page>.*?<\/page>\n?/gs));
    const articles = pages.filter((page) => page.includes('<ns>0</ns>')).join('');
    const wikitextBytes = Buffer.byteLength(articles.match(/<text.*?<\/text>/gs).join(''));
    const plain = freshPath('wikitext.xml');
    appendFileSync(plain, samples[0].split('<page>', 1)[0]);
    for (let size = 0; size < megabytes * 1e6; size += wikitextBytes) appendFileSync(plain, articles);
    appendFileSync(plain, '</mediawiki>\n');
    measure(['lbzip2', '-c', plain], { stdout: path });
    rmSync(plain);
  });
}

export default async function* () {
  const [small, large] = [await dumpOf(100), await dumpOf(300)];
  const discard = { stdout: '/dev/null' };
  const extract = (dump, ...more) => measure(halvec('extract', dump, '--threads', THREADS, ...more), discard);
  const text = extract(large);
  const lbzip2 = measure(['lbzip2', '-dc', '-n', THREADS, large], discard);
  yield row('extract, 300 MB: wall time', 'lbzip2 -dc', text.seconds, lbzip2.seconds, 's');
  yield row(
    'extract, 300 MB: peak memory',
    'halvec on 100 MB',
    text.megabytes,
    extract(small).megabytes,
    'MB',
  );
  const gensim = measure(python('wikicorpus.py', large, THREADS), discard);
  yield* timeAndMemory('extract, 300 MB', 'WikiCorpus', text, gensim);
  yield row(
    'extract --tokens, 300 MB: wall time',
    'WikiCorpus',
    extract(large, '--tokens').seconds,
    gensim.seconds,
    's',
  );

  const plain = freshPath('plain.txt');
  writeFileSync(plain, openingOf('text/pt/wikipedia.txt', PLAIN_CHARACTERS));
  const [ours, theirs] = [
    halvec('extract', plain, '--tokens', '--threads', 1),
    python('tokens.py', plain),
  ].map((command) => measure(command, discard).seconds);
  yield row('tokenising plain text, one thread: wall time', "gensim's tokenize", ours, theirs, 's');
}
