// The articles of the real dumps, cut out with no help from the MediaWiki reader.
import { decodeXML } from 'entities';
import wtf from 'wtf_wikipedia';
import { readText } from '../../../src/io/lines.ts';
import { createStripper, isRedirect } from '../../../src/sources/wikitext/index.ts';
import { dataPath } from '../../support/data.js';

const DUMPS = {
  'pt/ptwiki-astronomia.page.xml': 'pt',
  'pt/ptwiki-berlim.xml.bz2': 'pt',
  'pt/anno-domini.escaped.wikitext': 'pt',
  'pt/gundam-00.wikitext': 'pt',
  'pl/plwiki-berlin.xml.bz2': 'pl',
  'pl/plwiki-borodin.page.xml': 'pl',
  'xml/enwiki-0.10-shortened.xml.bz2': 'en',
  'xml/enwiki-0.10-table-markup.xml.bz2': 'en',
  'xml/enwiki-0.8.xml': 'en',
  'xml/elwikivoyage-0.11.xml.bz2': 'el',
  'xml/bgwiki-0.10-utf16.xml.bz2': 'bg',
  'xml/ltgwiki-0.10-tiny.xml': 'ltg',
  'multistream/enwiktionary-20150224-pages-articles-multistream.xml.bz2': 'en',
  'multistream/p2566p2583.multistream.xml.bz2': 'el',
  'fragments/autism.page.xml': 'en',
  'wikiextractor/viwiki-test.xml': 'vi',
};

export const words = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

async function readDump(name, language) {
  let text = '';
  for await (const piece of readText(dataPath(`dumps/${name}`))) text += piece;
  const [fileNames, categoryNames] = [6, 14].map((key) =>
    captures(text, new RegExp(`<namespace key="${key}"[^>]*>(.*?)<`, 'g')),
  );
  const articles = name.endsWith('.wikitext')
    ? [name.includes('escaped') ? decodeXML(text) : text]
    : captures(text, /<page>(.*?)<\/page>/gs)
        .filter((page) => !/<redirect|<ns>[^0]/.test(page))
        .flatMap((page) => captures(page, /<text[^>]*>(.*?)<\/text>/gs).map(decodeXML));
  const strip = createStripper({ language, fileNames, categoryNames });
  return articles
    .filter((wikitext) => !isRedirect(wikitext))
    .map((wikitext) => ({
      name,
      wikitext,
      strip,
      prose: strip(wikitext),
      hidden: [...fileNames, ...categoryNames],
    }));
}

export const readPages = async () =>
  (await Promise.all(Object.entries(DUMPS).map((dump) => readDump(...dump)))).flat();

/** A page without the markup that wtf_wikipedia prints as if it were prose. */
export function withoutWhatItMisreads({ wikitext, hidden }) {
  const localNames = ['Imagem', 'Ficheiro', 'Εικόνα', 'Hình', ...hidden].join('|');
  return wikitext
    .replace(/<!--.*?-->|<gallery.*?<\/gallery>|^\[\[[a-z-]+:[^\]|]*\]\]$/gms, '')
    .replace(new RegExp(`\\[\\[(?:${localNames}):`, 'gi'), '[[File:');
}

/** The share of the words in wtf_wikipedia's paragraphs that our prose has too, repeats counted. */
export function recall(pages, prepare = (page) => page.wikitext) {
  let found = 0;
  let total = 0;
  for (const page of pages) {
    const counts = new Map();
    for (const word of words(page.prose)) counts.set(word, (counts.get(word) ?? 0) + 1);
    const paragraphs = wtf(prepare(page)).paragraphs();
    // It numbers the items of ordered lists itself.
    for (const word of paragraphs.flatMap((each) => words(each.text().replace(/^ *\* +\d+\)/gm, '')))) {
      total++;
      if (counts.get(word) > 0) found++;
      counts.set(word, counts.get(word) - 1);
    }
  }
  return found / total;
}
