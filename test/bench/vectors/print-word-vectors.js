// What `fasttext print-word-vectors` does, through the library: a line for each word of standard input.
import { readFileSync } from 'node:fs';
import { loadVectors } from '../../../dist/api/load-vectors.js';

const table = await loadVectors(process.argv[2], { infer: true });
// fastText prints about five digits too.
const rounded = (vector = []) => Array.from(vector, (value) => Math.round(value * 1e5) / 1e5).join(' ');
const words = readFileSync(0, 'utf8').trim().split('\n');
console.log(words.map((word) => `${word} ${rounded(table.find(word))}`).join('\n'));
