// The jobs that the command, the library and HTTP share, each on one item and on many, from novels.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare, createClient, embedTexts, loadTagger, loadVectors, similarity } from 'halvec';
import { READY } from '../support/ready.js';
import { spawnServer } from '../support/server.js';
import { dataPath, freshPath, halvec, measure, openingOf, prepared } from './harness.js';
import { figure } from './tables.js';
import { defaultOf, spaceOf } from './tagger-support.js';

const CHARACTERS = 2.5e5;
const QUERIES = 1000;
const OVERRIDES = 1000;
const ROUNDS_OF_ONE = 3;
/** Within the server's limits. */
const REQUEST = { items: 1000, characters: 90_000 };
const ENTITIES = { language: 'pt', train: dataPath('tagged/entities/uner-bosque-train.iob2') };

function written(name, lines) {
  const path = freshPath(`interfaces-${name}`);
  writeFileSync(path, `${lines.join('\n')}\n`);
  return path;
}

async function inTurn(items, use = () => {}) {
  for await (const item of items) await use(item);
}

function* requestsOf(items) {
  for (let start = 0, end = 0; start < items.length; start = end) {
    const last = Math.min(items.length, start + REQUEST.items);
    for (let size = 0; end < last && size < REQUEST.characters; ) size += items[end++].length;
    yield items.slice(start, end);
  }
}

const batched = (send) => (client, items) => inTurn(requestsOf(items), (batch) => send(client, batch));
const splitAt = (separator, lines) => lines.map((line) => line.split(separator));

// A job's `command` reads its items as lines, `library` gets what `open` gives, and `http` a client of `serve`.
const tagging = (model, ...flags) => ({
  command: ['tag', model, '--to', 'jsonl', '--threads', 1, ...flags],
  open: () => loadTagger(model),
  library: (tagger, lines) => inTurn(tagger.sentences(lines.join('\n'))),
  serve: ['--model', model],
  http: batched((client, lines) => client.tag({ text: lines.join('\n') })),
});

const overriding = (overrides) => ({
  ...tagging(READY.tagger, '--overrides', overrides),
  open: () => loadTagger(READY.tagger, { overrides }),
  serve: ['--model', READY.tagger, '--overrides', overrides],
});

const lookup = (name, vectors, ...flags) => ({
  command: [name, vectors, ...flags],
  open: () => loadVectors(vectors),
  serve: [vectors],
});

const searching = (vectors, flags = [], filters = {}) => ({
  ...lookup('neighbors', vectors, '--json', '--threads', 1, ...flags),
  library: (table, words) => table.neighborsOfEach(words, filters),
  http: batched((client, queries) => client.neighborsOfMany({ queries, ...filters })),
});

const approximating = (vectors) => ({
  ...searching(vectors, ['--approximate']),
  open: () => loadVectors(vectors, { approximate: true }),
  serve: [vectors, '--approximate'],
});

const RECORDS = {
  ...tagging(READY.tagger, '--lines'),
  library: (tagger, texts) => inTurn(tagger.tagEach(texts)),
  http: batched((client, texts) => client.tagTexts({ texts })),
};

const TOKENS = {
  ...tagging(READY.tagger, '--tokenized'),
  library: (tagger, lines) => tagger.tagTokens(splitAt(' ', lines)),
  http: batched((client, lines) => client.tagTokens({ tokens: splitAt(' ', lines) })),
};

const embedding = (vectors) => ({
  ...lookup('embed', vectors),
  library: embedTexts,
  http: batched((client, texts) => client.embed({ texts })),
});

const eachPair = (lines, use) => inTurn(splitAt('\t', lines), ([first, second]) => use({ first, second }));

const pairing = (vectors) => ({
  ...lookup('similarity', vectors),
  library: (table, lines) => eachPair(lines, (pair) => similarity({ vectors: table, ...pair })),
  http: (client, lines) => eachPair(lines, client.similarity),
});

const comparing = (...both) => ({
  command: ['compare', ...both, '--json', '--threads', 1],
  open: () => Promise.all(both.map((vectors) => loadVectors(vectors))),
  library: ([before, after]) => compare({ before, after, threads: 1 }),
  serve: both,
  http: (client) => client.moved(),
});

/** By name: the job, its items, and what they are. */
async function listJobs() {
  const space = await spaceOf('pt');
  const { model: entities } = await defaultOf('uner-bosque', ENTITIES);
  const indexed = await prepared('ready-indexed', (folder) => {
    mkdirSync(folder);
    copyFileSync(READY.vectors, join(folder, 'vectors.halvec'));
    return loadVectors(folder, { approximate: true });
  });
  const ready = await loadVectors(READY.vectors);
  const text = openingOf('text/pt/eltec.txt', CHARACTERS);
  const paragraphs = text.match(/.{50,}/g);
  const lines = text.match(/(?:\S+ ){7}\S+/g);
  const forms = [...new Set(text.match(/\p{Ll}{2,}/gu))];
  const words = forms.filter((form) => ready.has(form)).slice(0, QUERIES);
  const phrases = [...ready.words].filter((word) => word.includes(' ')).slice(0, QUERIES);
  const pairs = lines.slice(0, QUERIES).map((line, at) => `${line}\t${lines.at(-1 - at)}`);
  const overrides = forms.slice(-OVERRIDES).map((form) => `${form}\t_\tNOUN`);
  const filtered = searching(space, ['--min-count', 50, '--skip-variants'], {
    minCount: 50,
    skipVariants: true,
  });
  return {
    'tag raw text': [tagging(READY.tagger), paragraphs, 'paragraphs'],
    'tag with overrides': [overriding(written('overrides.tsv', overrides)), paragraphs, 'paragraphs'],
    'tag entities': [tagging(entities), paragraphs, 'paragraphs'],
    'tag records': [RECORDS, lines, 'lines'],
    'tag ready tokens': [TOKENS, lines, 'lines'],
    embed: [embedding(space), lines, 'lines'],
    'similarity of texts': [pairing(space), pairs, 'pairs'],
    'neighbours, filtered': [filtered, words, 'words'],
    'neighbours, quantised': [searching(READY.vectors), phrases, 'phrases'],
    'neighbours, approximate': [approximating(indexed), words, 'words'],
    'compare without words': [comparing(space, READY.vectors), []],
  };
}

async function medianMilliseconds(run, rounds) {
  const times = [];
  while (times.length < rounds) {
    const start = performance.now();
    await run();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[rounds >> 1];
}

/** For the first item, if the job takes any, and then for all. */
async function timesOf(items, run) {
  const one = items.length > 0 ? await medianMilliseconds(() => run(items.slice(0, 1)), ROUNDS_OF_ONE) : NaN;
  return [one, await medianMilliseconds(() => run(items), 1)];
}

const INTERFACES = {
  Command: ({ command }, all) =>
    timesOf(all, (items) =>
      measure(halvec(...command), { stdin: written('input.txt', items), stdout: '/dev/null' }),
    ),
  async Library({ open, library }, all) {
    const opened = await open();
    return timesOf(all, (items) => library(opened, items));
  },
  async HTTP({ serve, http }, all) {
    const { url, stop } = await spawnServer(...serve);
    return timesOf(all, (items) => http(createClient(url), items)).finally(() => stop());
  },
};

export const layout = {
  texts: ['Job', 'Many'],
  figures: Object.keys(INTERFACES).flatMap((name) => [`${name}: one`, 'many']),
  cellsOf: ({ name, count, times }) => [name, count, ...times.map((time) => figure(time, 'ms'))],
};

export default async function* () {
  for (const [name, [job, items, unit]] of Object.entries(await listJobs())) {
    const times = [];
    for (const time of Object.values(INTERFACES)) times.push(...(await time(job, items)));
    yield { name, count: unit ? figure(items.length, unit) : '', times };
  }
}
