// The ready package beside the full student that it was shrunk from, and its start in a browser.
import { existsSync, statSync } from 'node:fs';
import { launchChromium } from '../support/launch-chromium.js';
import { READY, serveReady } from '../support/ready.js';
import { alone, dataPath, halvec, measure, row } from './harness.js';
import { BOSQUE } from './tagger-support.js';

/** Where `npm run models` leaves it. */
const STUDENT = 'out/models/student.model';
const PAGES = 5;
const OTHER_GENRES = { 'GSD, news and blogs': 'pt_gsd', 'DANTEStocks, tweets': 'pt_dantestocks' };
const COLUMNS = { upos: 'UPOS', feats: 'FEATS', lemmas: 'lemmas' };

/** The median over fresh pages. */
async function firstSentenceMilliseconds() {
  const [site, browser] = await Promise.all([serveReady(), launchChromium()]);
  const times = [];
  while (times.length < PAGES) {
    const page = await browser.newPage();
    await page.goto(site.url);
    const time = await page.evaluate(async () => {
      const { loadTagger, tagger } = await import('/main.js');
      const bytes = await (await fetch(tagger)).arrayBuffer();
      const start = performance.now();
      (await loadTagger(bytes)).tag('O rei chegou ontem à cidade.');
      return performance.now() - start;
    });
    times.push(time);
    await page.close();
  }
  await browser.close();
  site.close();
  return times.sort((a, b) => a - b)[PAGES >> 1];
}

export default async function* () {
  if (!existsSync(STUDENT)) measure([process.execPath, 'scripts/models.js']);
  function* rowsOf(title, gold, columns, ...options) {
    const { output } = measure(halvec('score', gold, READY.tagger, STUDENT, '--json', ...options));
    for (const column of columns) {
      const scores = JSON.parse(output).systems.map((system) => 100 * system[column]);
      yield row(`${title}: ${COLUMNS[column]}`, 'the full student', ...scores, '%', 'higher');
    }
  }
  yield* rowsOf('Bosque', BOSQUE.test, Object.keys(COLUMNS));
  yield* rowsOf('Bosque, from raw text', BOSQUE.test, Object.keys(COLUMNS), '--plain-text');
  for (const [title, name] of Object.entries(OTHER_GENRES))
    yield* rowsOf(title, dataPath(`tagged/ud/${name}-ud-dev.conllu`), ['upos']);
  for (const [name, path] of Object.entries(READY))
    yield alone(`size of the ${name}`, statSync(path).size / 1e6, 'MB');
  yield alone('Chromium: from the bytes to a tagged sentence', await firstSentenceMilliseconds(), 'ms');
}
