import { randomStream } from '../../src/kernels/random.ts';

const SEED = Number(process.env.HALVEC_SEED ?? 1);
const HARMS = { 'a flipped bit': undefined, zeros: 0, ones: 0xff };

/** A container's header, each of its arrays and its checksums; the thirds of any other file. */
function regionsOf(bytes) {
  if (bytes.toString('latin1', 1, 7) !== 'halvec') {
    const third = (index) => Math.floor((index * bytes.length) / 3);
    return [0, 1, 2].map((index) => [`third ${index + 1}`, third(index), third(index + 1)]);
  }
  const body = bytes.readUInt32LE(8);
  const { arrays, bodyBytes = bytes.length - body } = JSON.parse(bytes.toString('utf8', 12, body));
  const places = Object.entries(arrays).map(([name, { type, length, offset }]) => [
    name,
    body + offset,
    body + offset + (length * type.slice(1)) / 8,
  ]);
  return [['header', 0, body], ...places, ['checksums', body + bodyBytes, bytes.length]];
}

/** Copies of a file, each harmed in one region: by a flipped bit, or by zeros or ones up to the region's end. */
export function* damagedCopies(whole) {
  const random = randomStream(SEED, whole.length);
  const below = (count) => Math.floor(random() * count);
  for (const [region, start, end] of regionsOf(whole).filter(([, start, end]) => end > start)) {
    const [harm, fill] = Object.entries(HARMS)[below(3)];
    const [bytes, at] = [Buffer.from(whole), start + below(end - start)];
    if (fill !== undefined) bytes.fill(fill, at, end);
    if (bytes.equals(whole)) bytes[at] ^= 1 << below(8);
    yield { bytes, label: `${harm} at byte ${at}, in ${region}` };
  }
}
