import { HalvecError } from '../base/errors.ts';
import { CONTROL, parseOptions } from '../base/options.ts';
import { type Control, startStage } from '../base/progress.ts';
import { type Entry, VectorTable } from '../vectors/table.ts';
import { createClient } from './client.ts';

const PAGE = 10_000;

/** Copies a whole space from `halvec serve`: the first, or the one that `?space=NAME` in the address names. */
export async function fetchVectorTable(address: string, options: Control = {}): Promise<VectorTable> {
  const control = parseOptions(CONTROL, options);
  const client = createClient(address);
  const { spaces } = await client.info({}, control);
  const { searchParams, hash } = new URL(address);
  // An address copied from the explorer names its space in the fragment.
  const wanted = searchParams.get('space') ?? new URLSearchParams(hash.slice(1)).get('space');
  const found = spaces?.find(({ name }) => name === (wanted ?? name));
  if (!found) {
    const others = spaces?.length ? ` It has: ${spaces.map(({ name }) => name).join(', ')}.` : '';
    throw new HalvecError(`${address} serves no ${wanted ? `space named "${wanted}"` : 'vectors'}.${others}`);
  }
  const { name: space, words: size, dimensions, text } = found;
  const advance = startStage(control, 'fetching', 'words', size);
  const entries: Entry[] = [];
  const rows = new Float32Array(size * dimensions);
  for (let start = 0; start < size; start += PAGE) {
    const count = Math.min(PAGE, size - start);
    const page = { space, start, count };
    const [words, values] = await Promise.all([client.words(page, control), client.rows(page, control)]);
    if (words.length !== count || values.length !== count * dimensions) {
      throw new HalvecError(`${address}: the vectors changed while they were fetched. Try again.`);
    }
    entries.push(...words);
    rows.set(values, start * dimensions);
    advance(count);
  }
  const has = (key: keyof Entry): boolean => entries.some((entry) => key in entry);
  return new VectorTable({
    words: entries.map(({ word }) => word),
    frequencies: has('frequency') ? Float64Array.from(entries, ({ frequency = 0 }) => frequency) : undefined,
    unseen: has('unseen') ? Uint8Array.from(entries, ({ unseen }) => (unseen ? 1 : 0)) : undefined,
    dimensions,
    rows,
    text,
  });
}
