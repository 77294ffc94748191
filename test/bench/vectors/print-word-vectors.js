// What `fasttext print-word-vectors` does, through the library: a line for each word of standard input.
import { readFileSync } from 'node:fs';
import { exportVectors, loadVectors, VectorTable } from 'halvec';

const table = await loadVectors(process.argv[2], { infer: true });
const { dimensions } = table;
const words = readFileSync(0, 'utf8').trim().split('\n');
const rows = new Float32Array(words.length * dimensions);
for (const [row, word] of words.entries()) rows.set(table.find(word) ?? [], row * dimensions);
await exportVectors({ vectors: new VectorTable({ words, dimensions, rows }), output: '-', to: 'glove' });
