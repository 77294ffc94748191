// The texts that a program holds or streams. They are read as a file of JSON Lines would be, a text a document.
import { existsSync } from 'node:fs';
import { mustBe, UsageError } from '../base/errors.ts';
import type { Stream } from '../base/options.ts';
import type { ByteStream } from '../io/bytes.ts';
import type { ReadOptions } from '../io/open-bytes.ts';

/** Paths, or in their place the texts themselves. */
export type TextInputs = string[] | Stream<string>;

export const GIVEN_TEXTS = 'the given texts';
const BATCH_CHARACTERS = 2 ** 18;

/** A folder at its start, a glob's mark, or an extension. */
const PATH_LIKE = /^\S*[/\\]|[*[{]|\.\w+$/;

/** Refuses prose where a path should be. */
export function checkPath(input: string): void {
  const isProse = input.includes('\n') || (input.split(' ', 3).length === 3 && !PATH_LIKE.test(input));
  if (!isProse || existsSync(input)) return;
  const advice = 'An array holds paths; a program gives its texts as an iterator, such as texts.values().';
  throw new UsageError(`${JSON.stringify(input.slice(0, 60))} is no file. Check the path. ${advice}`);
}

export async function* asJsonLines(texts: Stream<string>, { onRead, signal }: ReadOptions): ByteStream {
  let [lines, count] = ['', 0];
  for await (const text of texts) {
    signal?.throwIfAborted();
    count++;
    if (typeof text !== 'string') throw mustBe(`text ${count} of \`inputs\``, 'a string', text);
    lines += `${JSON.stringify(text)}\n`;
    if (lines.length < BATCH_CHARACTERS) continue;
    onRead?.(lines.length);
    yield Buffer.from(lines);
    lines = '';
  }
  yield Buffer.from(lines);
}
