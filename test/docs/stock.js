// The files that the docs' examples name, made small from the samples. Compression and formats are recognised by
// content, so a name's ending need not be true.
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build, exportVectors, lexicon, train } from '../../src/index.ts';
import { corpus, DICTIONARY, written } from '../support/polish.js';
import { PORTUGUESE, treebank } from '../support/treebank.js';

const sample = (name) => readFileSync(join('corpora', name), 'utf8');

/** Words that the examples ask for, often enough for any `--min-count`. */
const ASKED =
  'Ontem ele levou às pressas a reclamação do homem e da mulher ao rei, que será ouvido.\n'.repeat(40);
const PROSE = sample('text/contos-e-costumes.txt');
const POLISH = corpus().slice(0, 30);
const TREEBANK = treebank(PORTUGUESE).replaceAll('NOUN\t_\t_', 'NOUN\t_\tNumber=Sing');
const NAMES = 'Ana_B-PER Lima_I-PER mora_O em_O Braga_B-LOC ._O\n'.repeat(20);
const TAGGED = sample('tagged/sample.txt').split('\n');

/** Every page five times over, so that its words reach the default `--min-count`. */
export const DUMP = sample('text/enciclopedia.xml').replace(/<text[^>]*>([^<]*)/g, (element, text) =>
  text.startsWith('#')
    ? element
    : `${element}${`\n\n${text}`.repeat(4)}\n\n${ASKED.slice(0, ASKED.length / 20)}`,
);

const FILES = {
  'ptwiki/ptwiki.xml': DUMP,
  'ptwiki.xml.bz2': DUMP,
  'news/2025.txt': PROSE.repeat(2),
  'web/pages.txt': PROSE.repeat(3),
  'plnbr/1994/a.txt': Buffer.from(ASKED, 'latin1'),
  'crawl/00.jsonl.zst': `${JSON.stringify({ content: PROSE })}\n`,
  'news.txt': 'O rei chegou ontem à cidade. Vende-se peixe no porto.\n',
  'reviews.csv': 'id,stars,review\n1,5,"Vc vai gostar, chegou rápido."\n2,3,\n',
  'overrides.tsv': 'vc\tvocê\tPRON\nBanco do Brasil\t_\tPROPN\n',
  'names.txt': NAMES,
  'analogies.txt': ': people\nhomem mulher rei rainha\nele ela rei rainha\n',
  'pairs.tsv': 'rei\trainha\t9\nrio\tmar\t7\nrei\tarroz\t1\n',
  'words.txt': 'rei\nrainha\n',
  'train.txt': TAGGED.slice(0, 20).join('\n'),
  'test.txt': TAGGED.slice(20, 30).join('\n'),
  'other.txt': TAGGED.slice(20, 30).join('\n').replaceAll('_ADJ', '_N'),
  'train.conllu': TREEBANK,
  'test.conllu': TREEBANK,
  'nkjp/part.xml': written(POLISH, 'xces'),
  'krnnt.plain': written(POLISH, 'plain'),
  'morphodita.xml': written(POLISH, 'xces'),
  'wcrft2.xml': written(POLISH, 'ccl'),
  'mac_morpho/a.txt': Buffer.from('Ele_PROPESS\nestá_V\nem_PREP|+\na_ART\npraça_N\n._.\n', 'latin1'),
  'polimorf.tab': DICTIONARY,
};

const POLISH_MODELS = {
  'pl.model': { method: 'brill' },
  'neural.model': { epochs: 1 },
  'crf.model': { method: 'tiered-crf', epochs: 1 },
  'memory.model': { method: 'memory' },
};

export async function stock(folder) {
  const at = (name) => join(folder, name);
  for (const [name, contents] of Object.entries(FILES)) {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), contents);
  }
  cpSync('corpora', at('corpora'), { recursive: true });
  await build({ inputs: [at('ptwiki')], output: at('pt'), dim: 16 });
  await build({
    inputs: [at('polimorf.tab')],
    from: 'text',
    output: at('pl'),
    lang: 'pl',
    minCount: 1,
    dim: 4,
  });
  for (const name of ['cbow.vec', 'cc.pt.300.vec.gz'])
    await exportVectors({ vectors: at('pt'), output: at(name) });
  await lexicon({ input: at('polimorf.tab'), output: at('pl.lexicon') });
  await train({ inputs: [at('train.txt')], vectors: at('pt'), epochs: 2, output: at('pt.model') });
  await train({ inputs: [at('names.txt')], method: 'maxent', output: at('names.model') });
  for (const [name, settings] of Object.entries(POLISH_MODELS))
    await train({ inputs: [at('nkjp')], lexicon: at('pl.lexicon'), ...settings, output: at(name) });
}

const READY = 'models/pt';

/** Adds the ready package to a stocked folder, and returns its path. */
export function stockPackage(folder) {
  const link = join(folder, READY);
  mkdirSync(dirname(link));
  symlinkSync(resolve(READY), link, 'junction');
  return link;
}
