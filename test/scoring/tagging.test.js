import { beforeAll, describe, expect, test } from 'vitest';
import { score, train } from '../../src/index.ts';
import { halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { PORTUGUESE, treebank } from '../support/treebank.js';

const { file, path } = scratchFolder();
const scoreOne = async (gold, system, options) =>
  (await score({ gold: file(gold), systems: [file(system)], ...options })).systems[0];

describe('a tagged file', () => {
  const gold = 'o_ART mar_N azul_ADJ\nrio_N largo_ADJ _PU\n';
  const system = 'o\tART\nmar\tN\nazul\tN\n\nrio\tN\nlargo\tN\n\tPU\n';

  test('is scored overall, by tag and by confusion', async () => {
    const result = await scoreOne(gold, system, { train: [file('o_ART mar_N azul_ADJ Rio_N _PU')] });
    expect(result).toMatchObject({
      accuracy: 4 / 6,
      known: 3 / 4,
      unknown: 1 / 2,
      tokens: 6,
      unknownTokens: 2,
    });
    expect(result.tags.slice(0, 2)).toEqual([
      { tag: 'N', tokens: 2, precision: 1 / 2, recall: 1, f1: 2 / 3 },
      { tag: 'ADJ', tokens: 2, precision: 0, recall: 0, f1: 0 },
    ]);
    expect(result.confusions).toEqual([{ gold: 'ADJ', given: 'N', tokens: 2 }]);
  });

  test('has no known or unknown part without a training corpus', async () => {
    expect(await scoreOne(gold, system)).toMatchObject({ known: null, unknown: null });
  });

  test('loses every token that it cut differently', async () => {
    const result = await scoreOne(
      treebank('Sr./N Rui/N gosta/V do=de/P+o/D mar/N\nSim/I\nnos=em/P+os/D rios/N'),
      treebank('Sr/N <./X Rui/N gosta/N do=de/P+o/D mar/N Sim/I\nnos/P rios/N'),
    );
    // Of ten words each, seven are cut alike, and six of those are tagged alike.
    expect(result.accuracy).toBe(6 / 10);
    expect(result.segmentation).toMatchObject({
      sentences: { precision: 1 / 2, recall: 1 / 3 },
      tokens: { precision: 7 / 9, recall: 7 / 8 },
      words: { precision: 7 / 10, recall: 7 / 10 },
      tags: { f1: 6 / 10 },
    });
  });

  test('is refused at the first place where it spells another text', async () => {
    await expect(scoreOne(gold, 'o_ART mar_N azul_N\nrio_N fundo_N\n')).rejects.toThrow(
      /:2: .*"largo" where this has "fundo"/,
    );
    await expect(scoreOne(gold, 'o_ART mar_N\n')).rejects.toThrow(/where this has its end/);
    await expect(scoreOne('o_ART rio_N', 'o_ART rios_N')).rejects.toThrow(/its end where this has "rios"/);
  });

  test('is scored on its opening if the gold ends there, and that is said', async () => {
    const opening = 'o_ART mar_N azul_ADJ\nrio_N\n';
    expect(await scoreOne(opening, system)).toMatchObject({
      accuracy: 3 / 4,
      tokens: 4,
      unscoredTokens: 2,
      segmentation: { words: { f1: 1 } },
    });
    expect(halvec(['score', file(opening), file(system)]).stdout).toMatch(/only the opening.* last 2 tokens/);
  });

  test('has two kinds of unknown word, and lemmas', async () => {
    const plain = (...tokens) =>
      tokens.map(([form, ...reading]) => `${form}\tspace\n\t${reading.join('\t')}\tdisamb\n`).join('');
    const [cat, has, dog] = [
      ['kot', 'kot', 'subst:sg:nom:m2'],
      ['ma', 'mieć', 'fin:sg:ter:imperf'],
      ['psa', 'pies', 'subst:sg:acc:m2'],
    ];
    const stop = ['.', '.', 'interp'];
    const lexicon = file(
      'kot\tkot\tsubst:sg:nom:m2\nma\tmieć\tfin:sg:ter:imperf\npsa\tpies\tsubst:sg:gen:m2\n',
    );
    const given = plain(cat, ['ma', 'mój', 'adj:sg:nom:f:pos'], ['psa', 'pies', 'subst:sg:gen:m2'], stop);
    // Training lacks the form "kot", and the dictionary the accusative "psa".
    expect(
      await scoreOne(plain(cat, has, dog, stop), given, { lexicon, train: [file(plain(has, dog, stop))] }),
    ).toMatchObject({
      accuracy: 2 / 4,
      known: 1 / 3,
      unknown: 1,
      listed: 2 / 3,
      unlisted: 0,
      unlistedTokens: 1,
      lemmas: 3 / 4,
    });
  });

  test('has UPOS and FEATS scored apart', async () => {
    const conllu = (...tags) =>
      tags.map((tag, at) => `${at + 1}\tw\t_\t${tag.replace(' ', '\t_\t')}\t_\t_\t_\t_\n`).join('');
    const wanted = conllu('NOUN Number=Sing', 'ADJ Number=Sing', 'ADJ Number=Plur', 'ADV _');
    const given = conllu('NOUN Number=Plur', 'NOUN Number=Sing', 'ADJ Number=Plur', 'ADP _');
    expect(await scoreOne(wanted, given, { column: 'feats' })).toMatchObject({
      accuracy: 1 / 4,
      upos: 2 / 4,
      feats: 3 / 4,
    });
  });
});

describe('a model', () => {
  const model = path('model.halvec');
  beforeAll(
    () =>
      train({
        inputs: [file(treebank(PORTUGUESE).repeat(30))],
        output: model,
        method: 'maxent',
        epochs: 30,
        threads: 1,
      }),
    60_000,
  );
  const gold = file(
    treebank(
      'Gosto/VERB do=de/ADP+o/DET mar/NOUN <./PUNCT\nEla/PRON fala/VERB da=de/ADP+a/DET casa/NOUN <./PUNCT\nZuca/X',
    ),
  );

  test('scores as its own output does, and lends that its known words', () => {
    const tagged = path('tagged.conllu');
    halvec(['tag', model, gold, '-o', tagged]);
    const { systems } = JSON.parse(halvec(['score', gold, model, tagged, '--json']).stdout);
    expect(systems[0]).toMatchObject({ name: model, accuracy: 11 / 12, known: 1, unknown: 0, tokens: 12 });
    expect(systems[1]).toEqual({ ...systems[0], name: tagged });
  });

  test('cuts the text itself under --plain-text', async () => {
    const unsplit = file(treebank('Gosto/VERB do/ADP mar/NOUN <./PUNCT'));
    const { systems } = await score({ gold: unsplit, systems: [model], plainText: true });
    expect(systems[0]).toMatchObject({
      accuracy: 3 / 4,
      segmentation: { tokens: { f1: 1 }, words: { precision: 3 / 5 } },
    });
    expect(halvec(['score', unsplit, model, '--plain-text']).stdout).toMatch(
      /halvec +100.00 +100.00 +66.67 +66.67/,
    );
  });

  test('--plain-text refuses a corpus without spacing marks', () => {
    const { status, stderr } = halvec(['score', file('Ela_PRON fala_VERB ._PUNCT\n'), model, '--plain-text']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('no spacing marks')]);
  });
});
