// Named entities, beside spaCy's recogniser trained on the same parts.
import { dataPath, halvec, measure, row } from './harness.js';
import { defaultOf, spacyOf, teacherOf } from './tagger-support.js';

function corpusOf(name, ending) {
  const parts = ['train', 'dev', 'test'].map((part) => [
    part,
    dataPath(`tagged/entities/${name}-${part}.${ending}`),
  ]);
  return { name, language: 'pt', ...Object.fromEntries(parts) };
}

const CORPORA = { 'UNER Bosque': corpusOf('uner-bosque', 'iob2'), 'LeNER-Br': corpusOf('lener', 'conll') };

const f1Of = (gold, system) =>
  100 * JSON.parse(measure(halvec('score', gold, system, '--json')).output).systems[0].entities.f1;

export default async function* () {
  for (const [title, corpus] of Object.entries(CORPORA)) {
    const spacy = await spacyOf(corpus, 'ner');
    const theirs = f1Of(spacy.plain.test, spacy.tagged);
    for (const [kind, modelOf] of Object.entries({
      default: defaultOf,
      '`--preset accurate --text`': teacherOf,
    })) {
      const { model, cpuSeconds } = await modelOf(corpus.name, corpus);
      yield row(`${title}, ${kind}: entity F1`, 'spaCy', f1Of(corpus.test, model), theirs, '%', 'higher');
      yield row(`${title}, ${kind}: training, CPU time`, 'spaCy', cpuSeconds, spacy.cpuSeconds, 's');
    }
  }
}
