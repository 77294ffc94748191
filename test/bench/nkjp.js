// The ten folds of NKJP, which take half an hour: each method's are run once, and kept with their CPU time.
import { readFileSync, writeFileSync } from 'node:fs';
import { dataPath, halvec, measure, prepared, workPath } from './harness.js';
import { spaceOf } from './tagger-support.js';

export const NKJP = dataPath('tagged/nkjp');
export const METHODS = ['brill', 'memory', 'tiered-crf', 'constrained-crf', 'neural'];
export const FOLDS = 10;
export const FOLDER = workPath('nkjp-folds');

/** The options that give methods the dictionary, and the network its vectors. */
export async function resourcesOf(methods) {
  const lexicon = await prepared('nkjp.lexicon', (path) =>
    measure(halvec('lexicon', dataPath('lexicon/polimorfologik-2.1.tsv'), '-o', path)),
  );
  return ['--lexicon', lexicon, ...(methods.includes('neural') ? ['--vectors', await spaceOf('pl')] : [])];
}

export const crossval = async (methods, ...options) =>
  measure(
    halvec('crossval', NKJP, '-o', FOLDER, '--methods', methods, ...(await resourcesOf(methods)), ...options),
  );

/** The CPU seconds of a method's folds, tests included. The first method to run prepares the folds for all. */
export async function cpuSecondsOf(method) {
  const path = await prepared(`nkjp-folds-${method}.seconds`, async (path) =>
    writeFileSync(path, `${(await crossval([method], '--threads', 1)).cpuSeconds}`),
  );
  return Number(readFileSync(path, 'utf8'));
}
