// The wikitext stripper alone, on one thread, over every article of the real dumps.
import wtf from 'wtf_wikipedia';
import { readPages, recall, withoutWhatItMisreads } from '../sources/wikitext/real-pages.js';
import { row } from './harness.js';

function megabytesPerCpuSecond(pages, strip) {
  const bytes = pages.reduce((sum, page) => sum + Buffer.byteLength(page.wikitext), 0);
  const start = process.cpuUsage();
  for (const page of pages) strip(page);
  const { user, system } = process.cpuUsage(start);
  return bytes / (user + system);
}

export default async function* () {
  const pages = await readPages();
  const ours = megabytesPerCpuSecond(Array(10).fill(pages).flat(), (page) => page.strip(page.wikitext));
  const theirs = megabytesPerCpuSecond(pages, (page) => wtf(page.wikitext).text());
  yield row('wikitext stripped a CPU second', 'wtf_wikipedia', ours, theirs, 'MB', 'higher');

  const english = pages.filter((page) => page.name.startsWith('xml/enwiki-'));
  const shares = {
    'English Wikipedia, pages as they are': recall(english),
    'all dumps, pages as they are': recall(pages),
    'all dumps, pages without what it misreads': recall(pages, withoutWhatItMisreads),
  };
  for (const [which, share] of Object.entries(shares))
    yield row(`its words that are in halvec's text: ${which}`, 'wtf_wikipedia', 100 * share, undefined, '%');
}
