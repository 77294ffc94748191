// A corpus of any size from the Portuguese text. Plain repetition would add no word and no pair, so in each copy
// one word in eight is swapped for a random one, and half of the longer words take one of three prefixes.
import { closeSync, openSync, readdirSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { randomStream } from '../../src/kernels/random.ts';
import { dataPath, prepared } from './harness.js';

const SPACE = 0x20;
const PREFIXES = [...'kwy'].map((letter) => letter.charCodeAt(0));
const LONG_WORD = 6;
const FLUSH_BYTES = 2 ** 22;

function writeCopy(text, copy, file) {
  const random = randomStream(copy);
  const output = Buffer.allocUnsafe(2 * FLUSH_BYTES);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const draw = random();
    let from = at;
    while (text[at] > SPACE) at++;
    if (draw < 1 / 8 && at > from) from = text.indexOf(SPACE, Math.floor(random() * (text.length - 1e4))) + 1;
    else if (draw > 1 / 2 && at - from >= LONG_WORD && text[from] >= 0x61 && text[from] <= 0x7a)
      output[length++] = PREFIXES[copy % PREFIXES.length];
    while (text[from] > SPACE) output[length++] = text[from++];
    output[length++] = text[at];
    if (length < FLUSH_BYTES && at + 1 < text.length) continue;
    writeSync(file, output, 0, length);
    length = 0;
  }
}

/** The files of `copies` varied copies of text/pt. */
export async function variedText(copies) {
  const folder = dataPath('text/pt');
  const text = Buffer.concat(
    readdirSync(folder)
      .sort()
      .map((name) => readFileSync(join(folder, name))),
  );
  const files = [];
  for (let copy = 0; copy < copies; copy++) {
    const path = await prepared(`varied-${copy}.txt`, (partial) => {
      const file = openSync(partial, 'w');
      writeCopy(text, copy, file);
      closeSync(file);
    });
    files.push(path);
  }
  return files;
}
